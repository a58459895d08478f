package dev.firesteel.operator.row;

import dev.firesteel.vector.Batch;

/// Lists each row as many times as its count says, a batch at a time.
final class Repeats {
    private final long[] counts;
    private long left;
    private int row;
    private int copy;
    private int[] rows = {};
    private int[] copies = {};

    Repeats(long[] counts) {
        this.counts = counts;
        for (long count : counts) left += count;
    }

    /// Moves to the next batch, if there is one.
    boolean advance() {
        int size = (int) Math.min(left, Batch.ROWS);
        left -= size;
        rows = new int[size];
        copies = new int[size];
        for (int at = 0; at < size; at++) {
            for (; copy == counts[row]; row++) copy = 0;
            rows[at] = row;
            copies[at] = copy++;
        }
        return size > 0;
    }

    int size() {
        return rows.length;
    }

    int[] rows() {
        return rows;
    }

    /// Which copy of its row each one is, from 0.
    int[] copies() {
        return copies;
    }
}
