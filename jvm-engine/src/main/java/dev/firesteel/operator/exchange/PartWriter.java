package dev.firesteel.operator.exchange;

import dev.firesteel.shuffle.Block;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Footprint;
import dev.firesteel.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Sorts one task's rows into parts, and puts them aside a block at a time, in order.
public final class PartWriter {
    private static final long MAX_BUFFER_BYTES = 32 << 20;
    private static final long MIN_BLOCK_BYTES = 16 << 10;

    private final List<DataType> types;
    private final Function<Batch, int[]> partitioner;
    private final Function<Batch, Block> store;
    private final long blockBytes;
    private final List<List<Block>> blocks = new ArrayList<>();
    private final @Nullable BatchBuilder[] builders;
    private final long[] bufferedBytes;

    /// @param workingBytes the memory that the task can count on
    public PartWriter(
            List<DataType> types, Partitioner partitioner, int task, long workingBytes, Function<Batch, Block> store) {
        this.types = types;
        this.partitioner = partitioner.open(task);
        this.store = store;
        int parts = partitioner.parts();
        blockBytes = Math.max(MIN_BLOCK_BYTES, Math.min(MAX_BUFFER_BYTES, workingBytes / 4) / parts);
        builders = new BatchBuilder[parts];
        bufferedBytes = new long[parts];
        for (int part = 0; part < parts; part++) blocks.add(new ArrayList<>());
    }

    public void add(Batch batch) {
        int size = batch.size();
        long rowBytes = Footprint.of(batch) / size + 1;
        if (builders.length == 1) {
            addWhole(batch, rowBytes);
            return;
        }
        int[] parts = partitioner.apply(batch);
        int[] ends = new int[builders.length];
        int[] rows = Rows.groupBy(parts, size, ends);
        Batch flat = batch.flat();
        for (int part = 0, from = 0; part < ends.length; from = ends[part++]) {
            if (from < ends[part]) append(part, flat, rows, from, ends[part], rowBytes);
        }
    }

    /// About how much the unfinished blocks hold.
    public long bufferedBytes() {
        long total = 0;
        for (long bytes : bufferedBytes) total += bytes;
        return total;
    }

    /// The blocks of each part.
    public List<List<Block>> finish() {
        for (int part = 0; part < builders.length; part++) flush(part);
        return blocks;
    }

    private void addWhole(Batch batch, long rowBytes) {
        if (batch.size() < Batch.ROWS / 2) {
            append(0, batch, Rows.range(0, batch.size()), 0, batch.size(), rowBytes);
        } else {
            flush(0);
            blocks.getFirst().add(store.apply(BatchBuilder.compact(types, batch)));
        }
    }

    private void append(int part, Batch batch, int[] rows, int from, int to, long rowBytes) {
        int count = to - from;
        BatchBuilder builder = builders[part];
        int capacity = count;
        if (builder != null && (builder.size() + count > Batch.ROWS || bufferedBytes[part] > blockBytes)) {
            // A part that has filled one block will probably fill another.
            capacity = Math.max(count, Math.min(Batch.ROWS, builder.size() + 2 * count));
            flush(part);
            builder = null;
        }
        if (builder == null) builders[part] = builder = new BatchBuilder(types, capacity);
        builder.appendRows(batch, rows, from, to);
        bufferedBytes[part] += count * rowBytes;
    }

    private void flush(int part) {
        BatchBuilder builder = builders[part];
        if (builder != null) blocks.get(part).add(store.apply(builder.build()));
        builders[part] = null;
        bufferedBytes[part] = 0;
    }
}
