package dev.firesteel.plan.syntax;

import java.util.List;

/// One item of `GROUP BY`. The items of a clause multiply: `a, ROLLUP (b)` is `GROUPING SETS ((a, b), (a))`.
public sealed interface Grouping {
    /// A plain key.
    record Key(Term term) implements Grouping {}

    /// `ROLLUP (a, (b, c))`. The keys of an inner list come and go together.
    record Rollup(List<List<Term>> units) implements Grouping {}

    /// `CUBE (a, (b, c))`.
    record Cube(List<List<Term>> units) implements Grouping {}

    /// `(a, b)` or `()` inside `GROUPING SETS`.
    record Tuple(List<Term> keys) implements Grouping {}

    /// `GROUPING SETS (...)`.
    ///
    /// @param declared the keys listed ahead of the sets, as in `GROUP BY a, b GROUPING SETS (...)`; mostly empty
    record Sets(List<Grouping> sets, List<Term> declared) implements Grouping {}
}
