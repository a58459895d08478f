package dev.firesteel.expression;

import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;

/// An aggregate as an associative operator on words. Null values are skipped.
public interface Fold {
    /// @throws ArithmeticException if the result has no word
    long combine(long earlier, long later);

    /// What each row adds.
    default WordVector values(Vector[] arguments, int rows) {
        return arguments[0].asWords();
    }

    /// Whether the result for no values is the word 0, and not null.
    default boolean startsAtZero() {
        return false;
    }

    /// Whether the result depends on which values are combined first.
    default boolean rounds() {
        return false;
    }
}
