package dev.firesteel.storage;

import dev.firesteel.memory.MemoryManager;
import dev.firesteel.memory.MemoryPool;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/// All the cached rows of an executor. When memory is short, the piece that was used longest ago leaves it.
public final class BlockCache {
    final MemoryManager memory;

    /// The pieces that are in memory, the last used last. This object's lock guards them and their sets.
    final SequencedSet<CachedRows.Piece> resident = new LinkedHashSet<>();

    public BlockCache(MemoryManager memory) {
        this.memory = memory;
        for (MemoryPool pool : List.of(memory.heap(), memory.offHeap()))
            pool.evictWith(bytes -> evict(pool, bytes, null));
    }

    /// Takes storage memory. Rows never make room for themselves, or a scan would evict what it is about to read.
    boolean acquire(MemoryPool pool, long bytes, CachedRows owner) {
        while (!pool.acquireStorage(bytes)) {
            if (evict(pool, bytes, owner) == 0) return false;
        }
        return true;
    }

    private synchronized long evict(MemoryPool pool, long bytes, @Nullable CachedRows spared) {
        long freed = 0;
        for (CachedRows.Piece piece : List.copyOf(resident)) {
            if (freed < bytes && piece.owner() != spared && piece.owner().pool() == pool) freed += piece.evict();
        }
        return freed;
    }
}
