package dev.firesteel.metrics;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/// The counts of one query, by operator and by task. Threads may share it.
public final class Profile {
    /// What one task did.
    public record Task(int stage, int index, Metrics metrics) {}

    private final Map<Integer, Metrics> operators = new ConcurrentHashMap<>();
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();

    /// The counts of all the operators that run a node of the plan.
    public Metrics operator(int node) {
        return operators.computeIfAbsent(node, _ -> new Metrics());
    }

    public void add(Task task) {
        tasks.add(task);
    }

    public List<Task> tasks() {
        return List.copyOf(tasks);
    }
}
