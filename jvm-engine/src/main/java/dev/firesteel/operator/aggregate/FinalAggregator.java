package dev.firesteel.operator.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.exchange.ExchangeSource;
import dev.firesteel.operator.exchange.PartWriter;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.BlockStore;
import dev.firesteel.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Merges states into results. Whenever it is refused memory it spills its states, sorted into parts by another hash,
/// and at the end it merges each of those parts alone in the same way.
final class FinalAggregator implements Operator {
    private static final int SPILL_PARTS = 16;
    /// What is still too large after this many splits is a few huge groups, whose results must fit in any case.
    private static final int MAX_LEVEL = 4;

    private final Aggregation aggregation;
    private final TaskContext task;
    private final Operator next;
    private final int level;
    private final Reservation memory;
    private final BlockStore store;
    private Groups groups;
    private @Nullable PartWriter spilled;

    FinalAggregator(Aggregation aggregation, TaskContext task, Operator next, int level) {
        this.aggregation = aggregation;
        this.task = task;
        this.next = next;
        this.level = level;
        memory = task.reserve();
        store = task.query().newStore(memory);
        groups = new Groups(aggregation);
    }

    @Override
    public boolean push(Batch states) {
        int keyCount = aggregation.keys().size();
        int[] rowGroups = groups.assign(states.select(0, keyCount));
        Accumulator[] accumulators = groups.accumulators();
        for (int at = 0; at < accumulators.length; at++) {
            accumulators[at].merge(rowGroups, states.column(keyCount + at), states.size());
        }
        if (groups.size() == 1 || level > MAX_LEVEL) memory.forceResize(groups.neededBytes());
        else if (!memory.tryResize(groups.neededBytes())) spill();
        return true;
    }

    @Override
    public void finish() {
        if (spilled == null) {
            next.pushInSlices(groups.results());
            return;
        }
        for (List<Block> part : spill().finish()) {
            task.query().checkCancelled();
            if (part.isEmpty()) continue;
            try (FinalAggregator merger = new FinalAggregator(aggregation, task, next, level + 1)) {
                ExchangeSource.push(part, merger);
                merger.finish();
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private PartWriter spill() {
        PartWriter writer = spilled != null ? spilled : newWriter();
        spilled = writer;
        Operator sink = batch -> {
            writer.add(batch);
            return true;
        };
        sink.pushInSlices(groups.states());
        groups = new Groups(aggregation);
        memory.forceResize(writer.bufferedBytes());
        return writer;
    }

    private PartWriter newWriter() {
        List<Attribute> columns = aggregation.states();
        List<Expression> keys =
                List.copyOf(columns.subList(0, aggregation.keys().size()));
        Partitioner partitioner = new Partitioner.ByHash(keys, columns, SPILL_PARTS, level);
        return new PartWriter(
                Expression.types(columns),
                partitioner,
                0,
                task.workingBytes(),
                batch -> store.spill(batch, task.metrics()));
    }
}
