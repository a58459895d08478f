package dev.firesteel.vector.sort;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;

/// How one column orders rows.
public record SortColumn(DataType type, boolean ascending, boolean nullsFirst) {
    /// How many bytes of a string one word holds. Its last byte is the number of bytes left, or 8 for more than these.
    static final int STRING_STEP = 7;

    public static SortColumn ascending(DataType type) {
        return new SortColumn(type, true, true);
    }

    /// Compares rows by all the columns in turn.
    public static Ordering.RowComparator comparator(List<SortColumn> order, Vector[] left, Vector[] right) {
        Ordering.RowComparator[] columns = new Ordering.RowComparator[order.size()];
        Arrays.setAll(columns, column -> order.get(column).comparator(left[column], right[column]));
        return Ordering.lexicographic(columns);
    }

    public Ordering.RowComparator comparator(Vector left, Vector right) {
        Ordering.RowComparator values = Ordering.comparator(type, left, right);
        if (ascending && nullsFirst) return values;
        return (i, j) -> {
            int order = values.compare(i, j);
            return ((left.isNull(i) || right.isNull(j)) ? nullsFirst : ascending) ? order : -order;
        };
    }

    /// A word for each row that never contradicts the order: a row that sorts before another has no greater a word.
    /// Equal words say nothing.
    public long[] prefixes(Vector column) {
        FlatVector values = column.flat();
        int size = values.size();
        long[] words = new long[size];
        if (values instanceof WordVector wide && wide.highWords() != null) {
            for (int row = 0; row < size; row++) {
                Int128 value = wide.getInt128(row);
                long clamped = value.fitsWord() ? value.low() : value.high() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
                words[row] = ascending ? clamped : ~clamped;
            }
        } else if (hasWords(values)) {
            fillWords(values, 0, Rows.range(0, size), 0, size, words);
        }
        for (int row = 0; values.mayHaveNulls() && row < size; row++) {
            if (values.isNull(row)) words[row] = nullsFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return words;
    }

    /// Whether [#fillWords] can order these values.
    static boolean hasWords(FlatVector values) {
        return values instanceof BytesVector || (values instanceof WordVector words && words.highWords() == null);
    }

    /// Sets `words[at]` to the word of row `rows[at]`: for a string, of what follows its first `depth` bytes.
    void fillWords(FlatVector values, int depth, int[] rows, int from, int to, long[] words) {
        long flip = ascending ? 0 : -1;
        if (values instanceof BytesVector text) {
            byte[] bytes = text.bytes();
            for (int at = from; at < to; at++) {
                int start = text.starts()[rows[at]] + depth;
                int left = text.ends()[rows[at]] - start;
                long head = Long.reverseBytes(Hashing.prefix(bytes, start, Math.min(left, STRING_STEP)));
                words[at] = (head | Math.min(left, STRING_STEP + 1)) ^ Long.MIN_VALUE ^ flip;
            }
            return;
        }
        long[] source = values.asWords().words();
        if (type.isFloating()) {
            for (int at = from; at < to; at++) words[at] = Ordering.orderedBits(source[rows[at]]) ^ flip;
        } else {
            for (int at = from; at < to; at++) words[at] = source[rows[at]] ^ flip;
        }
    }

    /// Whether the string that gave this word goes on past it.
    boolean continues(long word) {
        return ((ascending ? word : ~word) & 0xFF) > STRING_STEP;
    }
}
