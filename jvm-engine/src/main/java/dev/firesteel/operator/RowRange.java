package dev.firesteel.operator;

import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A morsel of a table whose rows are numbered: those from `from` up to `to`.
public record RowRange(int partition, long from, long to) implements Source.Morsel {
    private static final long MORSEL_ROWS = 1 << 17;
    private static final long MAX_MORSELS = 1 << 12;

    /// Cuts rows into partitions as Spark does, and those into morsels.
    public static List<RowRange> split(long rows, int partitions) {
        long step = Math.max(MORSEL_ROWS, rows / MAX_MORSELS);
        List<RowRange> morsels = new ArrayList<>();
        long from = 0;
        for (int partition = 0; partition < partitions; partition++) {
            long end = rows / partitions * (partition + 1) + rows % partitions * (partition + 1) / partitions;
            while (from < end) {
                long to = from + Math.min(step, end - from);
                morsels.add(new RowRange(partition, from, to));
                from = to;
            }
        }
        return morsels;
    }

    /// At most a batch of rows, evenly spread.
    static long[] sample(long rows) {
        long[] picked = new long[(int) Math.min(rows, Batch.ROWS)];
        Arrays.setAll(picked, at -> (long) ((double) at * rows / picked.length));
        return picked;
    }

    @Override
    public long weight() {
        return to - from;
    }
}
