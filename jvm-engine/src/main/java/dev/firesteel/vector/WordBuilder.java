package dev.firesteel.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds a [WordVector].
public final class WordBuilder extends VectorBuilder {
    private long[] words;
    /// Null until a value needs it. It holds each upper half XOR the lower half's sign, so it stays 0 for narrow
    /// values.
    private long @Nullable [] excess;

    public WordBuilder(int capacity) {
        words = new long[capacity];
    }

    public void append(long word) {
        reserve(1);
        words[size++] = word;
    }

    public void appendDouble(double value) {
        append(Double.doubleToRawLongBits(value));
    }

    public void append(Int128 value) {
        append(value.low());
        if (value.fitsWord()) return;
        if (excess == null) excess = new long[words.length];
        excess[size - 1] = value.high() ^ (value.low() >> 63);
    }

    @Override
    void appendFiller() {
        append(0);
    }

    @Override
    void appendValue(FlatVector source, int row) {
        append(((WordVector) source).getInt128(row));
    }

    @Override
    void appendValues(FlatVector source, int[] rows, int from, int to) {
        if (source.asWords().highWords() != null) {
            super.appendValues(source, rows, from, to);
            return;
        }
        reserve(to - from);
        long[] values = source.asWords().words();
        long[] target = words;
        int shift = size - from;
        for (int i = from; i < to; i++) target[i + shift] = values[rows[i]];
        size += to - from;
    }

    @Override
    void appendValueRange(FlatVector source, int from, int to) {
        if (source.asWords().highWords() != null) {
            super.appendValueRange(source, from, to);
            return;
        }
        reserve(to - from);
        System.arraycopy(source.asWords().words(), from, words, size, to - from);
        size += to - from;
    }

    @Override
    public WordVector build() {
        if (excess == null) return new WordVector(words, size, buildValidity());
        long[] high = new long[size];
        for (int row = 0; row < size; row++) high[row] = excess[row] ^ (words[row] >> 63);
        return new WordVector(words, high, size, buildValidity());
    }

    @Override
    public long retainedBytes() {
        return (excess == null ? 8L : 16L) * words.length;
    }

    private void reserve(int more) {
        if (more <= words.length - size) return;
        words = Arrays.copyOf(words, Rows.grown(words.length, (long) size + more));
        if (excess != null) excess = Arrays.copyOf(excess, words.length);
    }
}
