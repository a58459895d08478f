package dev.firesteel.operator;

import dev.firesteel.config.Settings;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import java.util.ArrayList;
import java.util.List;

/// What one operator of a running task can use.
public final class TaskContext {
    private final RunningTask running;
    private final int partition;
    private final int partitionCount;
    private final Metrics metrics = new Metrics();
    private final List<Reservation> reservations = new ArrayList<>();

    TaskContext(RunningTask running, int partition, int partitionCount) {
        this.running = running;
        this.partition = partition;
        this.partitionCount = partitionCount;
    }

    public Settings settings() {
        return running.query().settings();
    }

    /// The partition of the task's first morsel: its only one, if a step observes partitions.
    public int partition() {
        return partition;
    }

    public int partitionCount() {
        return partitionCount;
    }

    /// Unique among the executor's stages.
    public int stageId() {
        return running.stageId();
    }

    /// The task's place in its stage, which is also the order of its rows.
    public int taskIndex() {
        return running.index();
    }

    public Attempt attempt() {
        return running.attempt();
    }

    /// How many threads the query may use.
    public int parallelism() {
        return running.parallelism();
    }

    /// This operator's counts. Rows and time are counted for it.
    public Metrics metrics() {
        return metrics;
    }

    /// A new reservation from the task's share of memory, released when the operator is closed.
    public Reservation reserve() {
        reservations.add(new Reservation(running.share()));
        return reservations.getLast();
    }

    /// The memory that this task can count on, for operators that size their buffers beforehand.
    public long workingBytes() {
        return query().memory().workingBytes(running.threads());
    }

    public QueryContext query() {
        return running.query();
    }

    /// Runs another pipeline's task inside this one, and returns whether `sink` wants more.
    public boolean runNested(Task task, Operator sink) {
        return task.run(running, sink);
    }

    /// Releases the reservations, and credits the counts to a node of the plan.
    void close(int node, long rows, long nanos) {
        for (Reservation reservation : reservations) {
            metrics.add(Metric.PEAK_MEMORY_BYTES, reservation.peak());
            reservation.close();
        }
        running.totals().addAll(metrics);
        if (node == Pipeline.NO_NODE) return;
        if (node >= 0) metrics.add(Metric.ROWS, rows);
        metrics.add(Metric.NANOS, nanos);
        attempt().operators().apply(Pipeline.plain(node)).addAll(metrics);
    }
}
