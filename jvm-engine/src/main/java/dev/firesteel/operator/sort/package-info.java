/// Sorting of any number of rows. A global sort is cut into ranges first, so each thread sorts rows that fit its cache.
@NullMarked
package dev.firesteel.operator.sort;

import org.jspecify.annotations.NullMarked;
