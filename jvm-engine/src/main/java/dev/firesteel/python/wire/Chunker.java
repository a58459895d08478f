package dev.firesteel.python.wire;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Footprint;
import java.util.List;
import java.util.function.Consumer;

/// Regroups rows into chunks of the size that Python works best on. Its owner calls [#flush] after the last row.
public final class Chunker {
    private static final int FIRST_STEP_ROWS = 16;

    private final List<DataType> types;
    private final Consumer<Batch> output;
    private ChunkSize limit;
    private BatchBuilder chunk;
    /// The rows to copy before the next look at the bytes. It starts small, since one row may hold a huge array.
    private int step = FIRST_STEP_ROWS;

    public Chunker(List<DataType> types, ChunkSize limit, Consumer<Batch> output) {
        this.types = types;
        this.limit = limit;
        this.output = output;
        chunk = new BatchBuilder(types, 0);
    }

    /// Lets later chunks have this many rows, which must not be fewer than before.
    public void allow(int rows) {
        limit = new ChunkSize(rows, limit.bytes());
    }

    /// Like [#add], where chunks need not be full. A batch of a good size then goes on as it is, without a copy.
    public void pass(Batch batch) {
        if (batch.size() < Batch.ROWS / 2 || batch.size() > limit.rows() || Footprint.of(batch) > limit.bytes()) {
            add(batch);
            return;
        }
        flush();
        output.accept(batch);
    }

    public void add(Batch batch) {
        for (int from = 0; from < batch.size(); ) {
            int count = Math.min(Math.min(batch.size() - from, step), limit.rows() - chunk.size());
            chunk.appendRange(batch, from, from + count);
            from += count;
            if (chunk.size() == limit.rows()) {
                emit(limit.rows());
            } else if (chunk.retainedBytes() >= limit.bytes()) {
                step = Math.max(1, Math.min(step, chunk.size() / 4));
                emit(0);
            } else if (chunk.retainedBytes() < limit.bytes() / 4) {
                step = Math.min(2 * step, Batch.ROWS);
            }
        }
    }

    public void flush() {
        if (chunk.size() > 0) emit(0);
    }

    private void emit(int nextCapacity) {
        Batch full = chunk.build();
        chunk = new BatchBuilder(types, chunk.retainedBytes() < limit.bytes() ? nextCapacity : 0);
        output.accept(full);
    }
}
