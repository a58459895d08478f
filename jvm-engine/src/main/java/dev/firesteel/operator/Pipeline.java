package dev.firesteel.operator;

import dev.firesteel.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// A source and the steps through which its rows are pushed.
///
/// @param sourceNode the node of the plan that is credited with the source's counts
/// @param inputs what earlier stages left for this pipeline alone, to be released once it has run
public record Pipeline(Source source, int sourceNode, List<Link> links, List<Handle<?>> inputs) {
    public static final int NO_NODE = -1;
    public static final Pipeline EMPTY = of(new Nested(List.of(), 1), NO_NODE);

    /// Each round of tasks, one for each thread, takes this part of the work that is left.
    private static final double ROUND = 0.6;
    /// No task is made smaller than this part of a thread's work.
    private static final double SMALLEST_TASK = 1 / 16.0;

    /// A step, and the node of the plan that is credited with its counts.
    public record Link(int node, Step step) {}

    /// Stands for a node in a step that works for it, but whose rows are not its result.
    public static int quiet(int node) {
        return node < 0 ? node : -node - 2;
    }

    /// The node that a number stands for, quietly or not.
    public static int plain(int node) {
        return node < NO_NODE ? -node - 2 : node;
    }

    public static Pipeline of(Source source, int node) {
        return new Pipeline(source, node, List.of(), List.of());
    }

    /// The rows of each pipeline in turn, whose partitions follow one another.
    public static Pipeline union(List<Pipeline> pipelines) {
        List<Nested.Part> parts = new ArrayList<>();
        List<Handle<?>> inputs = new ArrayList<>();
        int partitions = 0;
        for (Pipeline pipeline : pipelines) {
            int offset = partitions;
            parts.addAll(Nested.parts(pipeline, partition -> offset + partition));
            inputs.addAll(pipeline.inputs);
            partitions += pipeline.source.partitions();
        }
        return new Pipeline(new Nested(parts, partitions), NO_NODE, List.of(), inputs);
    }

    public Pipeline then(int node, Step step) {
        return new Pipeline(source, sourceNode, LogicalPlan.concat(links, List.of(new Link(node, step))), inputs);
    }

    /// Adds a step that starts afresh for each morsel, and is finished at its end.
    public Pipeline thenForEachMorsel(int node, Step step) {
        return union(List.of(then(node, step)));
    }

    /// The same rows in at most `count` partitions, each made of neighbours.
    public Pipeline coalesce(int count) {
        int before = source.partitions();
        if (count >= before) return this;
        List<Nested.Part> parts = Nested.parts(this, partition -> (int) (((partition + 1L) * count - 1) / before));
        return new Pipeline(new Nested(parts, count), NO_NODE, List.of(), inputs);
    }

    public Pipeline releasing(Handle<?> input) {
        return new Pipeline(source, sourceNode, links, LogicalPlan.concat(inputs, List.of(input)));
    }

    /// The nodes of the plan that it works for, in the order in which rows reach them.
    public List<Integer> nodes() {
        Set<Integer> nodes = new LinkedHashSet<>();
        if (source instanceof Nested nested) nodes.addAll(nested.nodes());
        nodes.add(plain(sourceNode));
        for (Link link : links) nodes.add(plain(link.node));
        nodes.remove(NO_NODE);
        return List.copyOf(nodes);
    }

    /// The smallest tasks that the steps allow, in the order of their rows.
    public List<Task> smallestTasks() {
        List<? extends Source.Morsel> morsels = source.morsels();
        List<Task> tasks = new ArrayList<>();
        if (!observesPartitions()) {
            for (Source.Morsel morsel : morsels) tasks.add(new Task(this, List.of(morsel), morsel.partition()));
            return tasks;
        }
        for (int partition = 0, end = 0; partition < source.partitions(); partition++) {
            int start = end;
            while (end < morsels.size() && morsels.get(end).partition() == partition) end++;
            tasks.add(new Task(this, List.copyOf(morsels.subList(start, end)), partition));
        }
        return tasks;
    }

    /// Tasks for a stage whose operators gain from seeing many rows: long ones first, then ever shorter ones, so that
    /// the threads end together. They do not depend on timing, so results repeat, down to the rounding of sums.
    public List<Task> balancedTasks(int threads) {
        if (observesPartitions()) return smallestTasks();
        List<? extends Source.Morsel> morsels = source.morsels();
        double left = Task.weight(morsels);
        double smallest = left * SMALLEST_TASK / threads;
        double target = left;
        List<Task> tasks = new ArrayList<>();
        for (int start = 0, end = 0; start < morsels.size(); start = end) {
            if (threads > 1 && tasks.size() % threads == 0) target = Math.max(smallest, left * ROUND / threads);
            double weight = morsels.get(end++).weight();
            while (end < morsels.size() && weight + morsels.get(end).weight() / 2.0 <= target) {
                weight += morsels.get(end++).weight();
            }
            left -= weight;
            tasks.add(new Task(
                    this,
                    List.copyOf(morsels.subList(start, end)),
                    morsels.get(start).partition()));
        }
        return tasks;
    }

    private boolean observesPartitions() {
        for (Link link : links) {
            if (link.step.observesPartitions()) return true;
        }
        return false;
    }
}
