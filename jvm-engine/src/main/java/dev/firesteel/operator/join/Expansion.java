package dev.firesteel.operator.join;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;

/// Lists the candidate pairs of some hits, a batch at a time.
final class Expansion {
    private final JoinIndex.Hits hits;
    private final int[] order;
    private final boolean unique;
    private long left;
    private int hit;

    /// @param unique whether each hit has exactly one candidate
    Expansion(JoinIndex.Hits hits, int[] order, boolean unique) {
        this.hits = hits;
        this.order = order;
        this.unique = unique;
        left = unique ? hits.count : 0;
        for (int at = 0; !unique && at < hits.count; at++) left += hits.to[at] - hits.from[at];
    }

    boolean hasNext() {
        return left > 0;
    }

    /// The first probing row that has pairs still to come, or `end` if none has.
    int nextRow(int end) {
        return hasNext() ? hits.rows[hit] : end;
    }

    Pairs next() {
        if (unique) {
            left = 0;
            return new Pairs(hits.rows, Rows.gather(order, hits.from, hits.count), hits.count);
        }
        int size = (int) (left <= Batch.ROWS * 3 / 2 ? left : Batch.ROWS);
        left -= size;
        int[] probing = new int[size];
        int[] built = new int[size];
        for (int count = 0; count < size; ) {
            int from = hits.from[hit];
            int end = Math.min(hits.to[hit], from + size - count);
            int row = hits.rows[hit];
            for (int at = from; at < end; at++) {
                probing[count] = row;
                built[count++] = order[at];
            }
            if (end == hits.to[hit]) hit++;
            else hits.from[hit] = end;
        }
        return new Pairs(probing, built, size);
    }
}
