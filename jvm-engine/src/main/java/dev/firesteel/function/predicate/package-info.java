/// Comparisons, logic, conditionals and tests for null.
@NullMarked
package dev.firesteel.function.predicate;

import org.jspecify.annotations.NullMarked;
