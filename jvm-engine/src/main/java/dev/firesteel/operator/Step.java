package dev.firesteel.operator;

/// The plan of an [Operator], from which each task makes its own.
public interface Step {
    /// @param next where results go; it ignores empty batches
    Operator open(TaskContext task, Operator next);

    /// Whether users could tell where one task ends and the next begins, as with `rand` or an iterator UDF. If any
    /// step does, each task is exactly one partition.
    default boolean observesPartitions() {
        return false;
    }
}
