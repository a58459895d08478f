package dev.firesteel.cluster;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.shuffle.Block;
import dev.firesteel.shuffle.Compression;
import dev.firesteel.shuffle.SpillFile;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Footprint;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.FileRegion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// The blocks that one process keeps for others, in a file for each stage, and its way to theirs.
final class BlockFiles {
    /// A reader that goes on in order is this many blocks ahead at most.
    private static final int MOST_AHEAD = 64;

    private final Map<Integer, SpillFile> files = new ConcurrentHashMap<>();
    private final Supplier<Network> network;

    BlockFiles(Supplier<Network> network) {
        this.network = network;
    }

    Message.Stored write(int file, Batch batch, QueryContext query) {
        ByteBuffer packed = query.scratch().compression().pack(batch);
        SpillFile target = files.computeIfAbsent(file, _ -> {
            query.onClose(() -> requireNonNull(files.remove(file)).close());
            return query.scratch().newFile();
        });
        return new Message.Stored(
                network.get().address(), file, target.write(packed), batch.size(), Footprint.of(batch), null);
    }

    /// The same block of this process, with its bytes.
    Message.Stored inlined(Message.Stored block) {
        return new Message.Stored(
                block.holder(),
                block.file(),
                block.extent(),
                block.rows(),
                block.bytes(),
                own(block.file()).read(block.extent()));
    }

    FileRegion serve(Message.GetBlock request) {
        return new DefaultFileRegion(
                own(request.file()).channel(),
                request.extent().start(),
                request.extent().length()) {
            @Override
            protected void deallocate() {
                // The file has other blocks, and is closed with its query.
            }
        };
    }

    /// Each thread that reads them in order fetches ahead, up to `spark.reducer.maxSizeInFlight`.
    List<Block> open(List<Message.Stored> blocks, Settings settings) {
        Compression compression = Compression.of(settings);
        long mostBytes = settings.get(Keys.BYTES_IN_FLIGHT);
        Map<Thread, Reading> readings = new ConcurrentHashMap<>();
        return IntStream.range(0, blocks.size())
                .mapToObj(at -> {
                    Message.Stored block = blocks.get(at);
                    Supplier<Batch> contents = () -> compression.unpack(
                            readings.computeIfAbsent(Thread.currentThread(), _ -> new Reading(blocks, mostBytes))
                                    .read(at));
                    boolean own = network.get().address().equals(block.holder());
                    return new Block(block.rows(), block.bytes(), own ? contents : new Block.Remote(contents));
                })
                .toList();
    }

    private SpillFile own(int file) {
        return requireNonNull(files.get(file), "the query has ended");
    }

    private Supplier<byte[]> fetch(Message.Stored block) {
        if (block.packed() instanceof byte[] packed) return () -> packed;
        if (block.holder().equals(network.get().address()))
            return () -> own(block.file()).read(block.extent());
        CompletableFuture<byte[]> bytes =
                network.get().to(block.holder()).ask(new Message.GetBlock(block.file(), block.extent()), byte[].class);
        return () -> {
            try {
                return block.extent().checked(bytes.get());
            } catch (InterruptedException _) {
                throw CommonErrors.cancelled();
            } catch (ExecutionException | IOException failure) {
                throw new InputLost(block.holder(), block.file(), failure);
            }
        };
    }

    /// One thread's way through some blocks. The longer it has read in order, the further it looks ahead.
    private final class Reading {
        private final List<Message.Stored> blocks;
        private final long mostBytes;
        private final Queue<Supplier<byte[]>> ahead = new ArrayDeque<>();
        private int next = -1;
        private int depth;
        private long bytes;

        Reading(List<Message.Stored> blocks, long mostBytes) {
            this.blocks = blocks;
            this.mostBytes = mostBytes;
        }

        byte[] read(int at) {
            if (at != next) {
                ahead.clear();
                bytes = depth = 0;
            }
            depth = Math.min(MOST_AHEAD, depth + 2);
            for (int wanted = at + ahead.size(); wanted < Math.min(blocks.size(), at + depth); wanted++) {
                int length = blocks.get(wanted).extent().length();
                if (!ahead.isEmpty() && bytes + length > mostBytes) break;
                ahead.add(fetch(blocks.get(wanted)));
                bytes += length;
            }
            next = at + 1;
            bytes -= blocks.get(at).extent().length();
            return ahead.remove().get();
        }
    }
}
