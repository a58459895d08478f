package dev.firesteel.operator;

import dev.firesteel.config.Settings;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metrics;

/// What one operator of a running task can use.
public interface TaskContext {
    Settings settings();

    /// The partition of the task's first morsel: its only one, if a step observes partitions.
    int partition();

    int partitionCount();

    /// Unique among the executor's stages.
    int stageId();

    /// The task's place in its stage, which is also the order of its rows.
    int taskIndex();

    /// This operator's counts. Rows and time are counted for it.
    Metrics metrics();

    /// A new reservation from the task's share of memory, released when the task ends.
    Reservation reserve();

    QueryContext query();
}
