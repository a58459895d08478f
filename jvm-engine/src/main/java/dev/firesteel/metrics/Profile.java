package dev.firesteel.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The counts of one query, by operator, stage and task. Threads may share it, and read it while the query runs.
public final class Profile {
    /// The name of the executor in the driver's own JVM.
    public static final String DRIVER = "driver";

    private final Map<Integer, Metrics> operators = new ConcurrentHashMap<>();
    private final List<StageRun> stages = new ArrayList<>();
    private final Map<Integer, HotKey> hotKeys = new ConcurrentHashMap<>();

    /// A key that so many of an exchange's rows have that one task gets most of the work.
    ///
    /// @param rows an estimate, from a sample
    public record HotKey(String columns, String value, long rows, long allRows) {}

    /// The counts of all the operators that run a node of the plan.
    public Metrics operator(int node) {
        return operators.computeIfAbsent(node, _ -> new Metrics());
    }

    public List<Metrics> operators() {
        return List.copyOf(operators.values());
    }

    /// @param threads how many of its tasks may run at once
    /// @param nodes those of the plan that it works for
    public synchronized StageRun startStage(int id, int tasks, int threads, List<Integer> nodes) {
        stages.add(new StageRun(id, tasks, threads, nodes));
        return stages.getLast();
    }

    public synchronized List<StageRun> stages() {
        return List.copyOf(stages);
    }

    public void found(int node, HotKey key) {
        hotKeys.put(node, key);
    }

    public @Nullable HotKey hotKey(int node) {
        return hotKeys.get(node);
    }
}
