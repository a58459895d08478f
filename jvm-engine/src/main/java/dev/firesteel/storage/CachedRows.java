package dev.firesteel.storage;

import dev.firesteel.memory.MemoryPool;
import dev.firesteel.shuffle.Scratch;
import dev.firesteel.shuffle.SpillFile;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The rows of one cached plan, as a piece for each task that computes them. Any piece may be missing.
public final class CachedRows {
    private final BlockCache cache;
    private final Shape shape;
    private final StorageLevel level;
    private final List<DataType> types;
    private final Remote remote;
    private final Scratch scratch;
    private final Piece[] pieces;
    private Runnable whenFreed = () -> {};
    private @Nullable SpillFile file;

    /// The queries that are reading, and the owner until it lets go.
    private int holders = 1;

    /// What is the same in the driver's rows and in each executor's.
    ///
    /// @param partitionOf the partition of each piece
    public record Shape(long id, StorageLevel level, List<DataType> types, List<Integer> partitionOf, int partitions) {}

    /// The executors that have a piece, as the driver last heard.
    public record Elsewhere(List<String> holders, long rows, long bytes) {
        public static final Elsewhere NOWHERE = new Elsewhere(List.of(), 0, 0);
    }

    /// Reads a piece from one of its holders.
    @FunctionalInterface
    public interface Remote {
        List<Batch> fetch(int piece, List<String> holders);
    }

    public CachedRows(BlockCache cache, Shape shape, Scratch scratch, Remote remote) {
        this.cache = cache;
        this.shape = shape;
        this.scratch = scratch;
        this.remote = remote;
        level = shape.level;
        types = shape.types;
        pieces = shape.partitionOf.stream().map(Piece::new).toArray(Piece[]::new);
    }

    public Shape shape() {
        return shape;
    }

    /// The chunks of a piece that is here, or else with one of `holders`.
    public List<Chunk> read(int piece, List<String> holders) {
        List<Chunk> own = pieces[piece].chunks();
        return own != null
                ? own
                : remote.fetch(piece, holders).stream()
                        .map(batch -> Chunk.of(batch, types))
                        .toList();
    }

    /// @param places one for each piece
    public void found(Elsewhere[] places) {
        for (int at = 0; at < places.length; at++) pieces[at].elsewhere = places[at];
    }

    public void whenFreed(Runnable action) {
        synchronized (cache) {
            whenFreed = action;
        }
    }

    public List<Piece> pieces() {
        return List.of(pieces);
    }

    public int partitions() {
        return shape.partitions;
    }

    /// Until [#release], no piece that is there goes missing.
    public void hold() {
        synchronized (cache) {
            holders++;
        }
    }

    /// The last to let go frees everything.
    public void release() {
        synchronized (cache) {
            if (--holders > 0) return;
            for (Piece piece : pieces) piece.set(null, 0);
            if (file != null) file.close();
            whenFreed.run();
        }
    }

    public boolean isComplete() {
        return Arrays.stream(pieces).noneMatch(Piece::isMissing);
    }

    /// Whether all of it is in this process.
    public boolean isHere() {
        return Arrays.stream(pieces).allMatch(piece -> piece.chunks != null);
    }

    /// How many partitions lack no piece.
    public int wholePartitions() {
        return partitions()
                - (int) Arrays.stream(pieces)
                        .filter(Piece::isMissing)
                        .mapToInt(Piece::partition)
                        .distinct()
                        .count();
    }

    /// The bytes in memory, or those on disk.
    public long bytes(boolean inMemory) {
        return Arrays.stream(pieces)
                .filter(piece -> (piece.chunks == null ? level.useMemory() : piece.reserved > 0) == inMemory)
                .mapToLong(Piece::bytes)
                .sum();
    }

    MemoryPool pool() {
        return level.useOffHeap() ? cache.memory.offHeap() : cache.memory.heap();
    }

    private Chunk inMemory(Chunk chunk) {
        if (level.deserialized() && !level.useOffHeap()) return chunk;
        return chunk.packed(scratch.compression(), packed -> {
            MemorySegment source = MemorySegment.ofBuffer(packed);
            if (level.useOffHeap()) {
                MemorySegment copy = Arena.ofAuto().allocate(source.byteSize()).copyFrom(source);
                return () -> copy.toArray(ValueLayout.JAVA_BYTE);
            }
            byte[] copy = source.toArray(ValueLayout.JAVA_BYTE);
            return () -> copy;
        });
    }

    private Chunk onDisk(Chunk chunk) {
        return chunk.packed(scratch.compression(), file()::append);
    }

    private SpillFile file() {
        synchronized (cache) {
            if (file == null) file = scratch.newFile();
            return file;
        }
    }

    /// The rows of one task.
    public final class Piece {
        private final int partition;
        private volatile @Nullable List<Chunk> chunks;
        private volatile Elsewhere elsewhere = Elsewhere.NOWHERE;
        private long reserved;

        private Piece(int partition) {
            this.partition = partition;
        }

        public int partition() {
            return partition;
        }

        boolean isMissing() {
            return chunks == null && elsewhere.holders.isEmpty();
        }

        public Elsewhere elsewhere() {
            return elsewhere;
        }

        public long rows() {
            return chunks instanceof List<Chunk> own
                    ? own.stream().mapToLong(Chunk::rows).sum()
                    : elsewhere.rows;
        }

        public long bytes() {
            return chunks instanceof List<Chunk> own
                    ? own.stream().mapToLong(Chunk::bytes).sum()
                    : elsewhere.bytes;
        }

        /// Null if it is missing. Asking counts as a use.
        public @Nullable List<Chunk> chunks() {
            synchronized (cache) {
                if (reserved > 0) cache.resident.addLast(this);
                return chunks;
            }
        }

        /// Keeps the batches that `compute` gives, unless it fails or the level has no room for them.
        public void fill(Consumer<Consumer<Batch>> compute) {
            Filling filling = new Filling();
            try {
                compute.accept(filling::add);
                synchronized (cache) {
                    if (chunks != null || (!filling.fits && !level.useDisk())) return;
                    set(filling.kept, filling.held);
                    filling.held = 0;
                }
            } finally {
                pool().releaseStorage(filling.held);
            }
        }

        CachedRows owner() {
            return CachedRows.this;
        }

        /// Returns how much memory that freed.
        long evict() {
            List<Chunk> held = chunks;
            if (held == null || (!level.useDisk() && holders > 1)) return 0;
            long freed = reserved;
            set(level.useDisk() ? held.stream().map(CachedRows.this::onDisk).toList() : null, 0);
            return freed;
        }

        private void set(@Nullable List<Chunk> replacement, long bytes) {
            pool().releaseStorage(reserved);
            chunks = replacement;
            reserved = bytes;
            if (bytes > 0) cache.resident.addLast(this);
            else cache.resident.remove(this);
        }
    }

    private final class Filling {
        final List<Chunk> kept = new ArrayList<>();
        boolean fits = level.useMemory() || level.useOffHeap();
        long held;

        void add(Batch batch) {
            if (!fits && !level.useDisk()) return;
            Chunk chunk = Chunk.of(BatchBuilder.compact(types, batch), types);
            Chunk stored = fits ? inMemory(chunk) : onDisk(chunk);
            kept.add(stored);
            if (!fits) return;
            fits = cache.acquire(pool(), stored.bytes(), CachedRows.this);
            if (fits) {
                held += stored.bytes();
                return;
            }
            if (level.useDisk()) kept.replaceAll(CachedRows.this::onDisk);
            else kept.clear();
            pool().releaseStorage(held);
            held = 0;
        }
    }
}
