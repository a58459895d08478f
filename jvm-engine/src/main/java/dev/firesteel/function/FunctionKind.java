package dev.firesteel.function;

/// Where a function may stand in a query.
public enum FunctionKind {
    SCALAR,
    /// Resolves to an expression over `AggregateCall`s.
    AGGREGATE,
    /// Resolves to a `WindowFunction`.
    WINDOW,
    /// Resolves to an `Explode`.
    GENERATOR
}
