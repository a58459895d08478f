/// The everyday functions of strings, which work on UTF-8 bytes without making objects.
@NullMarked
package dev.firesteel.function.string;

import org.jspecify.annotations.NullMarked;
