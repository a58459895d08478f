package dev.firesteel.operator.window;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Literal;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;

/// The functions that depend only on a row's place.
final class Ranking {
    private final WindowFunction function;
    private long denseRank;

    Ranking(WindowFunction function) {
        this.function = function;
    }

    Vector apply(Places places) {
        long[] words = new long[places.size()];
        long[] start = places.partitionStart;
        long[] end = places.partitionEnd;
        switch (function.kind()) {
            case RANK -> {
                for (int row = 0; row < words.length; row++) words[row] = places.peersStart[row] - start[row] + 1;
            }
            case DENSE_RANK -> {
                for (int row = 0; row < words.length; row++) {
                    if (places.peersStart[row] == places.first + row)
                        denseRank = start[row] == places.first + row ? 1 : denseRank + 1;
                    words[row] = denseRank;
                }
            }
            case PERCENT_RANK ->
                Arrays.setAll(
                        words,
                        row -> share(places.peersStart[row] - start[row], Math.max(1, end[row] - start[row] - 1)));
            case CUME_DIST ->
                Arrays.setAll(words, row -> share(places.peersEnd[row] - start[row], end[row] - start[row]));
            case NTILE -> {
                long tiles =
                        (Long) requireNonNull(((Literal) function.children().getFirst()).value());
                Arrays.setAll(words, row -> tile(places.first + row - start[row], end[row] - start[row], tiles));
            }
            case ROW_NUMBER, OFFSET, NTH_VALUE -> throw new IllegalArgumentException("not a rank: " + function);
        }
        return WordVector.of(words);
    }

    private static long share(long part, long whole) {
        return Double.doubleToRawLongBits((double) part / whole);
    }

    /// The first tiles take one row more each.
    private static long tile(long index, long rows, long tiles) {
        long size = rows / tiles;
        long larger = rows % tiles;
        long inLarger = larger * (size + 1);
        return 1 + (index < inLarger ? index / (size + 1) : larger + (index - inLarger) / size);
    }
}
