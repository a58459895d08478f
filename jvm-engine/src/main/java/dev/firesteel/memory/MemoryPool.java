package dev.firesteel.memory;

/// One region that execution and storage share, as in Spark. Each borrows what the other leaves idle. Execution evicts
/// storage down to its floor; storage never evicts execution.
public final class MemoryPool {
    /// Frees storage by releasing its reservations.
    @FunctionalInterface
    public interface Evictor {
        /// Tries to free this many bytes. It is called without the pool's lock.
        void evict(long bytes);
    }

    /// The peaks are those since it was last taken.
    public record Use(long capacity, long storage, long peakExecution, long peakTotal) {}

    private long capacity;
    private long storageFloor;
    private long execution;
    private long storage;
    private long peakExecution;
    private long peakTotal;
    private volatile Evictor evictor = bytes -> {};

    public synchronized void resize(long newCapacity, double storageFraction) {
        capacity = newCapacity;
        storageFloor = (long) (newCapacity * storageFraction);
    }

    public void evictWith(Evictor replacement) {
        evictor = replacement;
    }

    public synchronized long capacity() {
        return capacity;
    }

    public synchronized long executionUsed() {
        return execution;
    }

    public synchronized long storageUsed() {
        return storage;
    }

    public synchronized Use takeUse() {
        Use use = new Use(capacity, storage, peakExecution, Math.max(peakTotal, execution + storage));
        peakExecution = execution;
        peakTotal = 0;
        return use;
    }

    /// The most that execution could hold now, by evicting.
    public synchronized long executionLimit() {
        return capacity - Math.min(storage, storageFloor);
    }

    public boolean acquireExecution(long bytes, boolean force) {
        long shortfall;
        synchronized (this) {
            if (!force && execution + bytes > executionLimit()) return false;
            execution += bytes;
            peakExecution = Math.max(peakExecution, execution);
            peakTotal = Math.max(peakTotal, execution + storage);
            shortfall = Math.min(execution + storage - capacity, storage - storageFloor);
        }
        if (shortfall > 0) evictor.evict(shortfall);
        return true;
    }

    public synchronized void releaseExecution(long bytes) {
        execution -= bytes;
    }

    /// Takes storage only if it is free. The caller decides which of its own blocks to evict.
    public synchronized boolean acquireStorage(long bytes) {
        if (execution + storage + bytes > capacity) return false;
        storage += bytes;
        return true;
    }

    public synchronized void releaseStorage(long bytes) {
        storage -= bytes;
    }
}
