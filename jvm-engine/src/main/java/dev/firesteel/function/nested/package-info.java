/// Building arrays, maps and structs, reading their members, and exploding them into rows.
@NullMarked
package dev.firesteel.function.nested;

import org.jspecify.annotations.NullMarked;
