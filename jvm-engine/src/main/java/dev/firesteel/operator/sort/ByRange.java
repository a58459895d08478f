package dev.firesteel.operator.sort;

import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.shuffle.Block;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Sends rows to parts that follow one another in some order. Equal rows share a part.
///
/// @param bounds the last row of each part but the last
public record ByRange(RowOrder order, Batch bounds) implements Partitioner {
    private static final int SAMPLES_PER_PART = 32;
    private static final int BLOCKS_PER_PART = 4;
    private static final int MIN_SAMPLES = 1024;

    /// Chooses bounds for at most `parts` parts of about equal size.
    public static ByRange sampling(List<Block> blocks, RowOrder order, int parts) {
        BatchBuilder sample = new BatchBuilder(order.types(), 0);
        int stride = Math.max(1, blocks.size() / (parts * BLOCKS_PER_PART));
        double rate = Math.max(MIN_SAMPLES, (double) parts * SAMPLES_PER_PART) * stride / Block.rows(blocks);
        for (int at = stride / 2; at < blocks.size(); at += stride) {
            Batch block = blocks.get(at).read();
            int[] rows = new int[Math.clamp(Math.round(rate * block.size()), 1, block.size())];
            Arrays.setAll(rows, index -> (int) ((long) index * block.size() / rows.length));
            sample.appendRows(block, rows, 0, rows.length);
        }
        Batch sorted = order.sort(List.of(sample.build()), Long.MAX_VALUE);
        Ordering.RowComparator comparator = order.comparator(sorted, sorted);
        int[] chosen = new int[parts];
        int count = 0;
        for (int part = 1; part < parts && sorted.size() > 0; part++) {
            int row = (int) Math.ceilDiv((long) part * sorted.size(), parts) - 1;
            if (count == 0 || comparator.compare(chosen[count - 1], row) < 0) chosen[count++] = row;
        }
        return new ByRange(order, BatchBuilder.concat(order.types(), List.of(sorted.take(chosen, count))));
    }

    @Override
    public int parts() {
        return bounds.size() + 1;
    }

    @Override
    public Function<Batch, int[]> open(int task) {
        // Padded to a power of two, for a search without branches.
        int count = bounds.size();
        long[] limits = Arrays.copyOf(order.prefixes(bounds), 2 * Integer.highestOneBit(count + 1));
        Arrays.fill(limits, count, limits.length, Long.MAX_VALUE);
        return batch -> {
            long[] prefixes = order.prefixes(batch);
            int[] parts = new int[batch.size()];
            for (int step = limits.length / 2; step > 0; step /= 2) {
                for (int row = 0; row < parts.length; row++) {
                    parts[row] += step & isLess(limits[parts[row] + step - 1], prefixes[row]);
                }
            }
            Ordering.RowComparator comparator = order.comparator(bounds, batch);
            for (int row = 0; row < parts.length; row++) {
                if (limits[parts[row]] != prefixes[row]) continue;
                int tied = row;
                parts[row] = Rows.firstWhere(parts[row], count, bound -> comparator.compare(bound, tied) >= 0);
            }
            return parts;
        };
    }

    /// All ones or 0. A comparison would be compiled to a jump, which is mispredicted half the time.
    private static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >> 63);
    }
}
