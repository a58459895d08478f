package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.memory.MemoryManager;
import dev.firesteel.shuffle.Scratch;
import dev.firesteel.storage.BlockCache;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.storage.Chunk;
import dev.firesteel.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// An executor's pieces of the driver's cached plans.
final class CachedCopies {
    private final Map<Long, CachedRows> caches = new ConcurrentHashMap<>();
    private final BlockCache blocks;
    private final Scratch scratch;
    private final Network network;

    CachedCopies(MemoryManager memory, Settings settings, Network network) {
        this.network = network;
        blocks = new BlockCache(memory);
        scratch = new Scratch(settings, () -> false);
    }

    /// No piece that is there goes missing until what is given to `atEnd` has run.
    CachedRows hold(CachedRows.Shape shape, Consumer<Runnable> atEnd) {
        CachedRows rows = caches.computeIfAbsent(
                shape.id(),
                _ -> new CachedRows(blocks, shape, scratch, (piece, holders) -> fetch(shape.id(), piece, holders)));
        rows.hold();
        atEnd.accept(rows::release);
        return rows;
    }

    Message.Held[] list(long cache, Consumer<Runnable> atEnd) {
        if (!(caches.get(cache) instanceof CachedRows rows)) return new Message.Held[0];
        List<CachedRows.Piece> pieces = hold(rows.shape(), atEnd).pieces();
        return IntStream.range(0, pieces.size())
                .filter(at -> pieces.get(at).chunks() != null)
                .mapToObj(at -> new Message.Held(
                        at, pieces.get(at).rows(), pieces.get(at).bytes()))
                .toArray(Message.Held[]::new);
    }

    byte[][] serve(Message.GetPiece request) {
        List<Chunk> chunks = requireNonNull(requireNonNull(caches.get(request.cache()))
                .pieces()
                .get(request.piece())
                .chunks());
        return chunks.stream()
                .map(chunk -> scratch.compression().pack(chunk.batch()))
                .map(packed -> {
                    byte[] bytes = new byte[packed.remaining()];
                    packed.get(bytes);
                    return bytes;
                })
                .toArray(byte[][]::new);
    }

    boolean copy(Message.CopyPiece request) {
        List<Batch> batches = fetch(
                request.cache().id(), request.piece(), List.of(request.from().text()));
        CachedRows rows = hold(request.cache(), _ -> {});
        try {
            rows.pieces().get(request.piece()).fill(batches::forEach);
        } finally {
            rows.release();
        }
        return true;
    }

    void drop(long cache) {
        if (caches.remove(cache) instanceof CachedRows rows) rows.release();
    }

    private List<Batch> fetch(long cache, int piece, List<String> holders) {
        Message.Address holder = Message.Address.parse(holders.getFirst());
        try {
            byte[][] packed = network.to(holder)
                    .ask(new Message.GetPiece(cache, piece), byte[][].class)
                    .join();
            return Arrays.stream(packed).map(scratch.compression()::unpack).toList();
        } catch (CompletionException failure) {
            if (holders.size() == 1) throw new InputLost(holder, -1, failure);
            return fetch(cache, piece, holders.subList(1, holders.size()));
        }
    }
}
