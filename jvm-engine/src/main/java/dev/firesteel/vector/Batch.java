package dev.firesteel.vector;

import java.util.Arrays;

/// Some rows, as one vector for each column. The plan says what the columns are.
public final class Batch {
    /// How many rows a batch should have. Any batch may have fewer or more.
    public static final int ROWS = 4096;

    private final Vector[] columns;
    private final int size;

    public Batch(Vector[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    /// Rows that have no columns.
    public static Batch ofRows(int size) {
        return new Batch(new Vector[0], size);
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    public Vector[] columns() {
        return columns;
    }

    /// The first `count` of `rows`, without copying values. The caller must not change `rows` afterwards.
    public Batch take(int[] rows, int count) {
        Vector[] taken = new Vector[columns.length];
        int[] lastIds = null;
        int[] lastComposed = rows;
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] instanceof DictionaryVector picked) {
                // Neighbours that came through the same filter or join share their ids, and go on sharing them.
                if (picked.ids() != lastIds) {
                    lastIds = picked.ids();
                    lastComposed = Rows.gather(lastIds, rows, count);
                }
                taken[column] = new DictionaryVector(picked.dictionary(), lastComposed, count);
            } else {
                taken[column] = columns[column].take(rows, count);
            }
        }
        return new Batch(taken, count);
    }

    public Batch slice(int from, int count) {
        return from == 0 && count == size ? this : take(Rows.range(from, count), count);
    }

    /// The same rows in flat vectors.
    public Batch flat() {
        Vector[] flat = new Vector[columns.length];
        for (int column = 0; column < flat.length; column++) flat[column] = columns[column].flat();
        return new Batch(flat, size);
    }

    /// The columns at these positions.
    public Batch select(int[] positions) {
        Vector[] selected = new Vector[positions.length];
        for (int column = 0; column < positions.length; column++) selected[column] = columns[positions[column]];
        return new Batch(selected, size);
    }

    /// The columns from `from` up to `to`.
    public Batch select(int from, int to) {
        return new Batch(Arrays.copyOfRange(columns, from, to), size);
    }

    /// These columns, followed by some more.
    public Batch append(Vector... more) {
        Vector[] all = Arrays.copyOf(columns, columns.length + more.length);
        System.arraycopy(more, 0, all, columns.length, more.length);
        return new Batch(all, size);
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) bytes += column.retainedBytes();
        return bytes;
    }
}
