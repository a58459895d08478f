package dev.firesteel.operator;

import java.util.List;

/// The plan of an [Operator], from which each task makes its own.
public interface Step {
    /// @param next where results go; it ignores empty batches
    Operator open(TaskContext task, Operator next);

    /// Whether users could tell where one task ends and the next begins, as with `rand` or an iterator UDF. If any
    /// step does, each task is exactly one partition.
    default boolean observesPartitions() {
        return false;
    }

    /// Called on the driver for a stage's last step, where tasks have run as named [Attempt]s, with those that count.
    default void commit(List<String> attempts) {}
}
