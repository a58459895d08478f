package dev.firesteel.metrics;

import java.util.List;
import java.util.Map;

/// A stage at one moment.
///
/// @param taskCount how many it was cut into; a query that has enough rows leaves the rest unstarted
/// @param threads how many of them may run at once
/// @param nodes those of the plan that it works for
/// @param finishedAt 0 if it is still running, or has failed
/// @param executors the sums of all its tasks, also of those that `tasks` no longer lists
public record StageRecord(
        int id,
        int taskCount,
        int threads,
        List<Integer> nodes,
        long startedAt,
        long finishedAt,
        Map<String, Tally> executors,
        List<TaskRecord> tasks) {
    public Tally total() {
        return Tally.sum(executors.values());
    }

    public StageRecord withTasks(List<TaskRecord> listed) {
        return new StageRecord(id, taskCount, threads, nodes, startedAt, finishedAt, executors, listed);
    }
}
