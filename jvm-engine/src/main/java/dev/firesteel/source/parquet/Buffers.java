package dev.firesteel.source.parquet;

import dev.firesteel.vector.Rows;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/// The buffers that one task uses again for page after page and row group after row group. No vector points into them.
final class Buffers {
    /// Those of readers that have closed. The collector may take them when memory is short.
    private static final Queue<SoftReference<Buffers>> SPARE =
            new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

    private static final long MAX_SPARE_BYTES = 16 << 20;

    private final List<Buffer> all = new ArrayList<>();
    private int lent;
    private int[] indexes = new int[0];

    /// A byte array that grows on demand.
    static final class Buffer {
        private byte[] bytes = new byte[0];

        /// A padded array with room for `size` bytes. What it held before may be lost.
        byte[] ofSize(int size) {
            if (bytes.length - LittleEndian.PADDING < size) {
                bytes = new byte[Rows.checkedSize(size + size / 8L + LittleEndian.PADDING)];
            }
            return bytes;
        }
    }

    /// A buffer that is the caller's until [#reclaim].
    Buffer lend() {
        if (lent == all.size()) all.add(new Buffer());
        return all.get(lent++);
    }

    long retainedBytes() {
        long bytes = 4L * indexes.length;
        for (Buffer buffer : all) bytes += buffer.bytes.length;
        return bytes;
    }

    void reclaim() {
        lent = 0;
    }

    /// Room for `count` numbers, until the next call.
    int[] indexes(int count) {
        if (indexes.length < count) indexes = new int[Rows.grown(indexes.length, count)];
        return indexes;
    }

    static Buffers borrow() {
        SoftReference<Buffers> spare = SPARE.poll();
        Buffers kept = spare == null ? null : spare.get();
        return kept == null ? new Buffers() : kept;
    }

    void giveBack() {
        reclaim();
        if (retainedBytes() <= MAX_SPARE_BYTES) SPARE.offer(new SoftReference<>(this));
    }
}
