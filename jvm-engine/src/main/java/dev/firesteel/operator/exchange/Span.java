package dev.firesteel.operator.exchange;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.operator.Source;
import dev.firesteel.shuffle.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// A morsel of an [Exchange]: its blocks from `from` up to `to`.
public record Span(int partition, long weight, int from, int to) implements Source.Morsel {
    private static final int MORSEL_ROWS = 1 << 16;
    private static final long MORSEL_BYTES = 8 << 20;

    /// All the blocks of some parts.
    public static Span ofParts(Exchange exchange, int partition, int firstPart, int endPart) {
        return of(exchange, partition, exchange.start(firstPart), exchange.start(endPart));
    }

    private static Span of(Exchange exchange, int partition, int from, int to) {
        List<Block> blocks = exchange.blocks().subList(from, to);
        // Rows without columns take no bytes, but they are work all the same.
        return new Span(partition, Block.bytes(blocks) + Block.rows(blocks), from, to);
    }

    /// The same blocks as morsels of an ordinary size, for a reader that does not need a part whole.
    public List<Span> cut(Exchange exchange) {
        List<Span> pieces = new ArrayList<>();
        for (int start = from, end = from; start < to; start = end) {
            for (long rows = 0, bytes = 0; end < to && rows < MORSEL_ROWS && bytes < MORSEL_BYTES; end++) {
                rows += exchange.blocks().get(end).rows();
                bytes += exchange.blocks().get(end).bytes();
            }
            pieces.add(of(exchange, partition, start, end));
        }
        return pieces;
    }

    /// The same blocks in this many pieces, some of which may be empty.
    public List<Span> split(Exchange exchange, int pieces) {
        return IntStream.range(0, pieces)
                .mapToObj(piece -> of(
                        exchange,
                        partition,
                        from + (int) ((long) (to - from) * piece / pieces),
                        from + (int) ((to - from) * (piece + 1L) / pieces)))
                .toList();
    }

    public Span inPartition(int other) {
        return new Span(other, weight, from, to);
    }

    /// Its blocks, which are counted as read by a task.
    public List<Block> read(Exchange exchange, Metrics metrics) {
        List<Block> blocks = blocks(exchange);
        metrics.add(Metric.SHUFFLE_READ_BYTES, Block.bytes(blocks));
        for (Block block : blocks) {
            if (block.contents() instanceof Block.Remote) metrics.add(Metric.SHUFFLE_REMOTE_BYTES, block.bytes());
        }
        metrics.add(Metric.SHUFFLE_READ_ROWS, Block.rows(blocks));
        return blocks;
    }

    public List<Block> blocks(Exchange exchange) {
        return exchange.blocks().subList(from, to);
    }
}
