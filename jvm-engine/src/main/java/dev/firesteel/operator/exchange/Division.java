package dev.firesteel.operator.exchange;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Operator;
import dev.firesteel.shuffle.Block;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/// How a task's rows are put into the parts of an [Exchange].
///
/// @param mayStayWhole whether a few rows may be left in a single part
public record Division(List<DataType> types, Partitioner partitioner, boolean mayStayWhole) {
    /// Takes the rows of one task, and gives the blocks of each part to `deliver` when it is finished.
    public Operator writer(
            int task,
            long workingBytes,
            Metrics metrics,
            LongConsumer reserve,
            Function<Batch, Block> store,
            Consumer<List<List<Block>>> deliver) {
        return new Operator() {
            private long rows;
            private boolean whole = mayStayWhole;
            private PartWriter parts = whole
                    ? new PartWriter(types, new Partitioner.Single(), task, workingBytes, Block::of)
                    : new PartWriter(types, partitioner, task, workingBytes, store);

            @Override
            public boolean push(Batch batch) {
                rows += batch.size();
                if (whole && (rows > Exchange.FEW_ROWS || parts.bufferedBytes() > workingBytes / 4)) {
                    List<Block> early = parts.finish().getFirst();
                    whole = false;
                    parts = new PartWriter(types, partitioner, task, workingBytes, store);
                    for (Block block : early) parts.add(block.read());
                }
                parts.add(batch);
                reserve.accept(parts.bufferedBytes());
                return true;
            }

            @Override
            public void finish() {
                List<List<Block>> written = parts.finish();
                if (whole) written.getFirst().replaceAll(block -> store.apply(block.read()));
                for (List<Block> part : written) metrics.add(Metric.SHUFFLE_WRITTEN_BYTES, Block.bytes(part));
                metrics.add(Metric.SHUFFLE_WRITTEN_ROWS, rows);
                if (rows > 0) deliver.accept(written);
            }
        };
    }
}
