package dev.firesteel.shuffle;

import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// A batch that was put aside. Any thread may read it, any number of times, until its store is closed.
///
/// @param bytes its size on the heap
public record Block(int rows, long bytes, Supplier<Batch> contents) {
    /// The contents of a block that another executor holds.
    public record Remote(Supplier<Batch> fetch) implements Supplier<Batch> {
        @Override
        public Batch get() {
            return fetch.get();
        }
    }

    public static Block of(Batch batch) {
        return new Block(batch.size(), batch.retainedBytes(), () -> batch);
    }

    public static long rows(List<Block> blocks) {
        long rows = 0;
        for (Block block : blocks) rows += block.rows;
        return rows;
    }

    public static long bytes(List<Block> blocks) {
        long bytes = 0;
        for (Block block : blocks) bytes += block.bytes;
        return bytes;
    }

    public static List<Batch> readAll(List<Block> blocks) {
        List<Batch> batches = new ArrayList<>(blocks.size());
        for (Block block : blocks) batches.add(block.read());
        return batches;
    }

    public Batch read() {
        return contents.get();
    }
}
