/// Arithmetic, rounding, bit operations and mathematical functions.
@NullMarked
package dev.firesteel.function.number;

import org.jspecify.annotations.NullMarked;
