package dev.firesteel.metrics;

/// One attempt at a task.
///
/// @param id unique among the driver's attempts
/// @param index the task's place in its stage
/// @param launchedAt in milliseconds since the epoch
/// @param error empty unless it failed
public record TaskRecord(
        long id, int index, int attempt, String executor, long launchedAt, State state, String error, Metrics metrics) {
    /// Named as in Spark. A task is killed when its query is cancelled, or has enough rows.
    public enum State {
        RUNNING,
        SUCCESS,
        FAILED,
        KILLED
    }

    public long millis() {
        return state == State.RUNNING ? System.currentTimeMillis() - launchedAt : metrics.get(Metric.NANOS) / 1_000_000;
    }

    public TaskRecord withError(String text) {
        return new TaskRecord(id, index, attempt, executor, launchedAt, state, text, metrics);
    }
}
