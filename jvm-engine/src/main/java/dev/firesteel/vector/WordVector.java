package dev.firesteel.vector;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Values of any fixed-width type, one 64-bit word each.
///
/// Decimals are held unscaled. Only when one does not fit in a word is there a second array, with the upper halves of
/// the 128-bit values; [#words] then holds the lower halves.
public final class WordVector extends FlatVector {
    private final long[] words;
    private final long @Nullable [] highWords;

    public WordVector(long[] words, int size, long @Nullable [] validity) {
        this(words, null, size, validity);
    }

    public WordVector(long[] words, long @Nullable [] highWords, int size, long @Nullable [] validity) {
        super(size, validity);
        this.words = words;
        this.highWords = highWords;
    }

    public static WordVector of(long... words) {
        return new WordVector(words, words.length, null);
    }

    /// The words `first`, `first + step`, and so on.
    public static WordVector sequence(long first, long step, int size) {
        long[] words = new long[size];
        for (int row = 0; row < size; row++) words[row] = first + row * step;
        return of(words);
    }

    /// The least and the greatest of some words. With no words, `min > max`.
    public record Range(long min, long max) {}

    /// The range of the words of the rows that are not null.
    public Range range() {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (isNull(row)) continue;
            min = Math.min(min, words[row]);
            max = Math.max(max, words[row]);
        }
        return new Range(min, max);
    }

    public long[] words() {
        return words;
    }

    public long @Nullable [] highWords() {
        return highWords;
    }

    public long get(int row) {
        return words[row];
    }

    public long getHigh(int row) {
        return highWords == null ? words[row] >> 63 : highWords[row];
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(words[row]);
    }

    public Int128 getInt128(int row) {
        return new Int128(getHigh(row), words[row]);
    }

    public BigDecimal getDecimal(int row, int scale) {
        return getInt128(row).toDecimal(scale);
    }

    /// Whether a boolean row is true, and so neither false nor null.
    public boolean isTrue(int row) {
        return words[row] != 0 && !isNull(row);
    }

    @Override
    public WordVector gather(int[] rows, int count) {
        long[] high = highWords == null ? null : Rows.gather(highWords, rows, count);
        return new WordVector(Rows.gather(words, rows, count), high, count, gatherValidity(rows, count));
    }

    @Override
    public WordVector withValidity(long @Nullable [] bits) {
        return new WordVector(words, highWords, size, bits);
    }

    @Override
    public long retainedBytes() {
        return (highWords == null ? 8L : 16L) * words.length + validityBytes();
    }
}
