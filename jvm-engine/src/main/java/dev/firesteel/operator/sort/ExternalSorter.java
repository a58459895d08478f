package dev.firesteel.operator.sort;

import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.sort.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Gatherers;

/// Holds rows until it is refused memory, then spills them as a sorted run. At the end it merges the runs.
final class ExternalSorter implements Operator {
    /// A merge holds one block of each run.
    private static final int MAX_RUNS_MERGED = 32;

    private final RowOrder order;
    private final TaskContext task;
    private final Operator next;
    private final Reservation memory;
    private final BlockStore store;
    private final List<Batch> held = new ArrayList<>();
    private List<List<Block>> runs = new ArrayList<>();

    ExternalSorter(RowOrder order, TaskContext task, Operator next) {
        this.order = order;
        this.task = task;
        this.next = next;
        memory = task.reserve();
        store = task.query().newStore(memory);
    }

    @Override
    public boolean push(Batch batch) {
        Batch kept = BatchBuilder.compact(order.types(), batch);
        held.add(kept);
        // The rows are copied into one batch to be sorted.
        long needed = memory.bytes() + 2 * kept.retainedBytes() + (long) Sorter.BYTES_PER_ROW * kept.size();
        if (needed > Integer.MAX_VALUE || !memory.tryResize(needed)) runs.add(spill(this::pushHeld));
        return true;
    }

    @Override
    public void finish() {
        if (runs.isEmpty()) {
            pushHeld(next);
            return;
        }
        if (!held.isEmpty()) runs.add(spill(this::pushHeld));
        while (runs.size() > MAX_RUNS_MERGED) {
            runs = runs.stream()
                    .gather(Gatherers.windowFixed(MAX_RUNS_MERGED))
                    .map(some -> spill(sink -> merge(some, sink)))
                    .toList();
        }
        merge(runs, next);
    }

    @Override
    public void close() {
        store.close();
    }

    private void pushHeld(Operator sink) {
        if (held.isEmpty()) return;
        Batch sorted = order.sort(held, Long.MAX_VALUE);
        held.clear();
        sink.pushInSlices(sorted);
        memory.close();
    }

    private List<Block> spill(Consumer<Operator> rows) {
        List<Block> run = new ArrayList<>();
        rows.accept(batch -> {
            task.query().checkCancelled();
            return run.add(store.spill(batch, task.metrics()));
        });
        return run;
    }

    private void merge(List<List<Block>> sortedRuns, Operator sink) {
        long blockBytes = 0;
        for (List<Block> run : sortedRuns) blockBytes += run.getFirst().bytes();
        memory.forceResize(3 * blockBytes);
        new RunMerger(order, sortedRuns).pushAll(sink);
    }
}
