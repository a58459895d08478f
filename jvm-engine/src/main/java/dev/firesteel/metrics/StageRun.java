package dev.firesteel.metrics;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// What the tasks of one stage have done so far. Whoever runs the stage reports to it, from any thread.
public final class StageRun {
    /// Beyond so many, tasks are counted but not listed.
    public static final int MOST_TASKS = 200_000;

    private static final AtomicLong ATTEMPTS = new AtomicLong();

    private final int id;
    private final int taskCount;
    private final int threads;
    private final List<Integer> nodes;
    private final long startedAt = System.currentTimeMillis();
    private final Map<Long, TaskRecord> running = new LinkedHashMap<>();
    private final List<TaskRecord> ended = new ArrayList<>();
    private final Map<String, Tally> executors = new TreeMap<>();
    private long finishedAt;

    StageRun(int id, int taskCount, int threads, List<Integer> nodes) {
        this.id = id;
        this.taskCount = taskCount;
        this.threads = threads;
        this.nodes = nodes;
    }

    public int id() {
        return id;
    }

    /// @param attempt 0 for a task's first
    /// @return what to give to [#endTask]
    public synchronized TaskRecord startTask(int index, int attempt, String executor) {
        TaskRecord task = new TaskRecord(
                ATTEMPTS.getAndIncrement(),
                index,
                attempt,
                executor,
                System.currentTimeMillis(),
                TaskRecord.State.RUNNING,
                "",
                new Metrics());
        running.put(task.id(), task);
        return task;
    }

    /// @param totals with the task's time as [Metric#NANOS]
    public synchronized void endTask(TaskRecord started, Metrics totals, @Nullable Throwable failure) {
        TaskRecord.State state = failure == null
                ? TaskRecord.State.SUCCESS
                : isCancellation(failure) ? TaskRecord.State.KILLED : TaskRecord.State.FAILED;
        TaskRecord task = new TaskRecord(
                started.id(),
                started.index(),
                started.attempt(),
                started.executor(),
                started.launchedAt(),
                state,
                failure != null && state == TaskRecord.State.FAILED ? String.valueOf(failure.getMessage()) : "",
                totals);
        running.remove(task.id());
        executors.merge(task.executor(), Tally.of(task), Tally::plus);
        if (ended.size() < MOST_TASKS) ended.add(task);
    }

    /// Says that the stage has given all that was wanted of it. One that fails is simply never finished.
    public synchronized void finish() {
        finishedAt = System.currentTimeMillis();
    }

    public static boolean isCancellation(Throwable failure) {
        return failure instanceof QueryException error && error.errorClass().kind() == ErrorClass.Kind.CANCELLED;
    }

    /// The stage at this moment.
    public synchronized StageRecord snapshot() {
        Map<String, Tally> tallies = new TreeMap<>(executors);
        for (TaskRecord task : running.values()) tallies.merge(task.executor(), Tally.of(task), Tally::plus);
        List<TaskRecord> tasks = new ArrayList<>(ended);
        tasks.addAll(running.values());
        return new StageRecord(id, taskCount, threads, nodes, startedAt, finishedAt, tallies, tasks);
    }
}
