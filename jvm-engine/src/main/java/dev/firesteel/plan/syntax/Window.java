package dev.firesteel.plan.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `OVER`.
public sealed interface Window {
    /// A window declared in the query's `WINDOW` clause.
    record Named(String name) implements Window {}

    /// A window written in full.
    record Specification(
            List<Term> partitionBy,
            List<Term.Order> orderBy,
            @Nullable Frame frame) implements Window {}

    /// `ROWS BETWEEN ...`, or where `rows` is false, `RANGE BETWEEN ...`.
    record Frame(boolean rows, Bound lower, Bound upper) {}

    /// One end of a frame.
    sealed interface Bound {}

    /// An end that takes no distance.
    enum Edge implements Bound {
        UNBOUNDED_PRECEDING,
        CURRENT_ROW,
        UNBOUNDED_FOLLOWING
    }

    /// `distance PRECEDING` or `distance FOLLOWING`. A negative distance points the other way.
    record Offset(Term distance, boolean preceding) implements Bound {}
}
