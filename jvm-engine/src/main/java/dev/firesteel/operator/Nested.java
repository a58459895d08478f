package dev.firesteel.operator;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/// A source whose morsels are whole tasks of other pipelines, which run inside the task that reads them.
record Nested(List<Part> morsels, int partitions) implements Source {
    /// The weight of an average morsel. Sources weigh theirs in units of their own.
    private static final double AVERAGE_WEIGHT = 1000;

    record Part(Task task, int partition, long weight) implements Morsel {
        @Override
        public List<String> holders() {
            return task.holders();
        }
    }

    static List<Part> parts(Pipeline pipeline, IntUnaryOperator renumber) {
        List<? extends Morsel> morsels = pipeline.source().morsels();
        double scale = AVERAGE_WEIGHT * morsels.size() / Math.max(1, Task.weight(morsels));
        List<Part> parts = new ArrayList<>();
        for (Task task : pipeline.smallestTasks()) {
            long weight = 1 + (long) (scale * Task.weight(task.morsels()));
            parts.add(new Part(task, renumber.applyAsInt(task.partition()), weight));
        }
        return parts;
    }

    /// The nodes of the plan that its pipelines work for.
    Set<Integer> nodes() {
        Set<Integer> nodes = new LinkedHashSet<>();
        Pipeline last = null;
        for (Part part : morsels) {
            if (part.task.pipeline() == last) continue;
            last = part.task.pipeline();
            nodes.addAll(last.nodes());
        }
        return nodes;
    }

    @Override
    public Reader open(TaskContext task) {
        return (morsel, next) -> task.runNested(((Part) morsel).task, next);
    }
}
