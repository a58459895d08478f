/// Numbers as text under a format, and back: Oracle's pictures, Java's `DecimalFormat` patterns, and `printf`.
@NullMarked
package dev.firesteel.function.format;

import org.jspecify.annotations.NullMarked;
