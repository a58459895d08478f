package dev.firesteel.shuffle;

import dev.firesteel.memory.MemoryPool;
import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Footprint;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Holds blocks until it is closed: on the heap while its reservation may grow, then in native memory while the
/// off-heap pool has room, then in a file. Threads may share it.
public final class BlockStore implements AutoCloseable {
    private final Scratch scratch;
    private final Reservation heap;
    private final MemoryPool offHeap;
    private @Nullable Arena arena;
    private long nativeBytes;
    private @Nullable SpillFile file;

    public BlockStore(Scratch scratch, Reservation heap, MemoryPool offHeap) {
        this.scratch = scratch;
        this.heap = heap;
        this.offHeap = offHeap;
    }

    /// Puts a batch aside. It must be one that keeps no other rows alive, such as a builder's.
    public Block add(Batch batch, Metrics metrics) {
        Block held = Block.of(batch);
        return hold(held.bytes()) ? held : spill(batch, metrics);
    }

    /// Puts any batch aside, off the heap.
    public Block spill(Batch batch, Metrics metrics) {
        Compression compression = scratch.compression();
        ByteBuffer packed = compression.pack(batch);
        int length = packed.remaining();
        long bytes = Footprint.of(batch);
        metrics.add(Metric.SPILLED_MEMORY_BYTES, bytes);
        MemorySegment segment = allocateNative(length);
        if (segment != null) {
            segment.copyFrom(MemorySegment.ofBuffer(packed));
            return new Block(batch.size(), bytes, () -> compression.unpack(segment.toArray(ValueLayout.JAVA_BYTE)));
        }
        metrics.add(Metric.SPILLED_DISK_BYTES, length);
        Supplier<byte[]> stored = file().append(packed);
        return new Block(batch.size(), bytes, () -> compression.unpack(stored.get()));
    }

    @Override
    public synchronized void close() {
        heap.close();
        offHeap.releaseExecution(nativeBytes);
        nativeBytes = 0;
        if (arena != null) arena.close();
        arena = null;
        if (file != null) file.close();
        file = null;
    }

    private synchronized boolean hold(long bytes) {
        return heap.tryResize(heap.bytes() + bytes);
    }

    @SuppressWarnings("MustBeClosedChecker") // by `close`
    private synchronized @Nullable MemorySegment allocateNative(int length) {
        if (!offHeap.acquireExecution(length, false)) return null;
        nativeBytes += length;
        if (arena == null) arena = Arena.ofShared();
        return arena.allocate(length);
    }

    private synchronized SpillFile file() {
        if (file == null) file = scratch.newFile();
        return file;
    }
}
