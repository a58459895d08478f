package dev.firesteel.source.parquet;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import org.jspecify.annotations.Nullable;

/// The least and the greatest of some values, none of which is null.
final class Extremes {
    private final DataType type;
    private VectorBuilder candidates;

    Extremes(DataType type) {
        this.type = type;
        this.candidates = VectorBuilder.of(type, 2);
    }

    void add(FlatVector values) {
        if (values.size() > 0) candidates.appendAll(of(type, values));
    }

    /// Two rows, as in a [ValueRange], or null if there were no values. The next values start afresh.
    @Nullable
    FlatVector take() {
        FlatVector values = candidates.build();
        candidates = VectorBuilder.of(type, 2);
        return values.size() == 0 ? null : of(type, values);
    }

    /// @param values at least one
    static FlatVector of(DataType type, FlatVector values) {
        if (values instanceof BytesVector strings) return ofStrings(strings);
        long[] words = values.asWords().words();
        if (type.isWide()) return ofDecimals(values.asWords());
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean floating = type.isFloating();
        for (int i = 0; i < values.size(); i++) {
            long word = floating ? Ordering.orderedBits(words[i]) : words[i];
            min = Math.min(min, word);
            max = Math.max(max, word);
        }
        if (!floating) return WordVector.of(min, max);
        // Readers may order the two zeros, so a lower bound of zero has to be the negative one.
        return WordVector.of(min == 0 ? Double.doubleToLongBits(-0.0) : unordered(min), unordered(max));
    }

    private static long unordered(long ordered) {
        return ordered ^ ((ordered >> 63) >>> 1);
    }

    private static FlatVector ofDecimals(WordVector values) {
        int min = 0;
        int max = 0;
        for (int i = 1; i < values.size(); i++) {
            if (values.getInt128(i).compareTo(values.getInt128(min)) < 0) min = i;
            if (values.getInt128(i).compareTo(values.getInt128(max)) > 0) max = i;
        }
        return values.gather(new int[] {min, max}, 2);
    }

    /// The first eight bytes settle nearly every comparison.
    private static FlatVector ofStrings(BytesVector values) {
        Ordering.RowComparator order = Ordering.comparator(Atomic.BINARY, values, values);
        int min = 0;
        int max = 0;
        long minHead = head(values, 0);
        long maxHead = minHead;
        for (int i = 1; i < values.size(); i++) {
            long head = head(values, i);
            if (head <= minHead && order.compare(i, min) < 0) {
                min = i;
                minHead = head;
            } else if (head >= maxHead && order.compare(i, max) > 0) {
                max = i;
                maxHead = head;
            }
        }
        return values.gather(new int[] {min, max}, 2);
    }

    private static long head(BytesVector values, int row) {
        return Long.reverseBytes(Hashing.prefix(values.bytes(), values.starts()[row], values.length(row)))
                ^ Long.MIN_VALUE;
    }
}
