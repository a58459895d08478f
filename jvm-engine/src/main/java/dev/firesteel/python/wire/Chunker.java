package dev.firesteel.python.wire;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import java.util.List;
import java.util.function.Consumer;

/// Regroups rows into chunks of the size that Python works best on. Its owner calls [#flush] after the last row.
public final class Chunker {
    /// A chunk of long values ends early, once it holds this much.
    private static final long MAX_BYTES = 32 << 20;

    private final List<DataType> types;
    private final int rows;
    private final Consumer<Batch> output;
    private BatchBuilder chunk;

    public Chunker(List<DataType> types, int rows, Consumer<Batch> output) {
        this.types = types;
        this.rows = rows;
        this.output = output;
        chunk = new BatchBuilder(types, 0);
    }

    public void add(Batch batch) {
        for (int from = 0; from < batch.size(); ) {
            int count = Math.min(Math.min(batch.size() - from, Batch.ROWS), rows - chunk.size());
            chunk.appendAll(batch.slice(from, count));
            from += count;
            if (chunk.size() == rows || chunk.retainedBytes() >= MAX_BYTES) emit(chunk.size() == rows ? rows : 0);
        }
    }

    public void flush() {
        if (chunk.size() > 0) emit(0);
    }

    private void emit(int nextCapacity) {
        Batch full = chunk.build();
        chunk = new BatchBuilder(types, nextCapacity);
        output.accept(full);
    }
}
