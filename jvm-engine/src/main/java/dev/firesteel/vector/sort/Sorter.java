package dev.firesteel.vector.sort;

import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A stable sort by several columns. Rows are sorted by the first column, and only its ties look at the next.
public final class Sorter {
    /// What a sort needs for each row, besides the rows themselves.
    public static final int BYTES_PER_ROW = 24;

    private final List<SortColumn> order;
    private final FlatVector[] keys;
    private final Ordering.@Nullable RowComparator[] comparators;
    private final int[] rows;
    private final long[] words;
    private final RadixSort radix;

    private Sorter(List<SortColumn> order, Vector[] keys, int size) {
        this.order = order;
        this.keys = new FlatVector[order.size()];
        Arrays.setAll(this.keys, column -> keys[column].flat());
        comparators = new Ordering.RowComparator[order.size()];
        rows = Rows.fill(0, size);
        words = new long[size];
        radix = new RadixSort(words, rows);
    }

    /// The numbers of the first `size` rows, in sorted order.
    public static int[] sort(List<SortColumn> order, Vector[] keys, int size) {
        Sorter sorter = new Sorter(order, keys, size);
        sorter.sortFrom(0, 0, size);
        return sorter.rows;
    }

    private void sortFrom(int column, int from, int to) {
        if (to - from < 2 || column == keys.length) return;
        if (!SortColumn.hasWords(keys[column])) {
            sortByComparison(column, from, to);
        } else if (!keys[column].mayHaveNulls()) {
            sortValues(column, 0, from, to);
        } else if (order.get(column).nullsFirst()) {
            int split = splitNulls(column, from, to);
            sortFrom(column + 1, from, split);
            sortValues(column, 0, split, to);
        } else {
            int split = splitNulls(column, from, to);
            sortValues(column, 0, from, split);
            sortFrom(column + 1, split, to);
        }
    }

    /// Moves the nulls to their end of the range, and returns where the second part starts.
    private int splitNulls(int column, int from, int to) {
        boolean nullsFirst = order.get(column).nullsFirst();
        int split = from;
        int moved = from;
        for (int at = from; at < to; at++) {
            if (keys[column].isNull(rows[at]) == nullsFirst) rows[split++] = rows[at];
            else words[moved++] = rows[at];
        }
        for (int at = split; at < to; at++) rows[at] = (int) words[from + at - split];
        return split;
    }

    private void sortValues(int column, int firstDepth, int from, int to) {
        if (to - from < 2) return;
        SortColumn key = order.get(column);
        boolean text = keys[column] instanceof BytesVector;
        int depth = firstDepth;
        do {
            key.fillWords(keys[column], depth, rows, from, to, words);
            radix.sort(from, to);
            depth += SortColumn.STRING_STEP;
        } while (text && words[from] == words[to - 1] && key.continues(words[from]));
        if (!text && column + 1 == keys.length) return;
        for (int start = from, end; start < to; start = end) {
            long word = words[start];
            end = start + 1;
            while (end < to && words[end] == word) end++;
            if (end - start == 1) continue;
            if (text && key.continues(word)) sortValues(column, depth, start, end);
            else sortFrom(column + 1, start, end);
        }
    }

    private void sortByComparison(int column, int from, int to) {
        Ordering.RowComparator known = comparators[column];
        Ordering.RowComparator comparator =
                known != null ? known : order.get(column).comparator(keys[column], keys[column]);
        comparators[column] = comparator;
        Integer[] boxed = new Integer[to - from];
        Arrays.setAll(boxed, at -> rows[from + at]);
        Arrays.sort(boxed, comparator::compare);
        for (int at = from; at < to; at++) rows[at] = boxed[at - from];
        for (int start = from, end; start < to && column + 1 < keys.length; start = end) {
            end = start + 1;
            while (end < to && comparator.compare(rows[start], rows[end]) == 0) end++;
            sortFrom(column + 1, start, end);
        }
    }
}
