package dev.firesteel.metrics;

import java.util.Collection;

/// The sum of some tasks. Its metrics are not changed once it is made.
///
/// @param spilled how many of them wrote rows to disk
public record Tally(
        int running, int succeeded, int failed, int killed, int spilled, long longestNanos, Metrics metrics) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, new Metrics());

    static Tally of(TaskRecord task) {
        return new Tally(
                task.state() == TaskRecord.State.RUNNING ? 1 : 0,
                task.state() == TaskRecord.State.SUCCESS ? 1 : 0,
                task.state() == TaskRecord.State.FAILED ? 1 : 0,
                task.state() == TaskRecord.State.KILLED ? 1 : 0,
                task.metrics().get(Metric.SPILLED_DISK_BYTES) > 0 ? 1 : 0,
                task.metrics().get(Metric.NANOS),
                task.metrics());
    }

    public static Tally sum(Collection<Tally> parts) {
        Tally total = NONE;
        for (Tally part : parts) total = total.plus(part);
        return total;
    }

    public Tally plus(Tally other) {
        Metrics both = new Metrics();
        both.addAll(metrics);
        both.addAll(other.metrics);
        return new Tally(
                running + other.running,
                succeeded + other.succeeded,
                failed + other.failed,
                killed + other.killed,
                spilled + other.spilled,
                Math.max(longestNanos, other.longestNanos),
                both);
    }

    public int ended() {
        return succeeded + failed + killed;
    }

    public long get(Metric metric) {
        return metrics.get(metric);
    }

    /// The time that the tasks took, added up.
    public long millis() {
        return metrics.get(Metric.NANOS) / 1_000_000;
    }
}
