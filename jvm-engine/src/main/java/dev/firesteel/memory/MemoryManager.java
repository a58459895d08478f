package dev.firesteel.memory;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/// An executor's memory: the heap pool, by Spark's formula, and the optional pool of native memory.
///
/// Execution memory has two uses. What one stage leaves for the next (exchanged rows, join tables) is *kept*, and may
/// fill half of the pool. Running tasks share the rest equally, so each can always make progress without another's
/// help.
public final class MemoryManager {
    private static final long RESERVED_BYTES = 300L << 20;
    private static final long LEAST_USABLE_BYTES = 32L << 20;

    private final long heapBytes;
    private final MemoryPool heap = new MemoryPool();
    private final MemoryPool offHeap = new MemoryPool();
    private final AtomicLong kept = new AtomicLong();
    private final AtomicInteger runningTasks = new AtomicInteger();

    public MemoryManager(long heapBytes, Settings settings) {
        this.heapBytes = heapBytes;
        configure(settings);
    }

    /// Applies the memory fractions, which may change while queries run.
    public void configure(Settings settings) {
        double storageFraction = settings.get(Keys.STORAGE_FRACTION);
        long usable = Math.max(heapBytes - RESERVED_BYTES, LEAST_USABLE_BYTES);
        heap.resize((long) (usable * settings.get(Keys.MEMORY_FRACTION)), storageFraction);
        offHeap.resize(settings.get(Keys.OFF_HEAP) ? settings.get(Keys.OFF_HEAP_SIZE) : 0, storageFraction);
    }

    public MemoryPool heap() {
        return heap;
    }

    public MemoryPool offHeap() {
        return offHeap;
    }

    boolean acquireKept(long bytes, boolean force) {
        if (!force && bytes > keptRoom()) return false;
        if (!heap.acquireExecution(bytes, force)) return false;
        kept.addAndGet(bytes);
        return true;
    }

    void releaseKept(long bytes) {
        kept.addAndGet(-bytes);
        heap.releaseExecution(bytes);
    }

    long keptRoom() {
        return heap.executionLimit() / 2 - kept.get();
    }

    long taskShare() {
        return (heap.executionLimit() - kept.get()) / Math.max(1, runningTasks.get());
    }

    void countTasks(int change) {
        runningTasks.addAndGet(change);
    }
}
