/// Sorting of rows in memory, by radix over words that order as the values do.
@NullMarked
package dev.firesteel.vector.sort;

import org.jspecify.annotations.NullMarked;
