package dev.firesteel.operator;

import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// A compact set of keys that may err toward yes: one bit for each value between the least and the greatest where they
/// are dense, and else a Bloom filter that sets three bits of one word.
///
/// @param bounded whether the keys are words that order as signed integers (whole numbers, dates, timestamps, narrow
///     decimals); only then do `min` and `max` mean anything. No keys at all give `min > max`.
public record KeyFilter(DataType type, boolean bounded, long min, long max, boolean exact, long[] bits) {
    private static final long MAX_EXACT_RANGE = 1L << 28;
    private static final long SMALL_RANGE = 1L << 23;

    public static KeyFilter of(DataType type, FlatVector keys) {
        int size = keys.size();
        boolean bounded = ordersAsWords(type);
        long[] words = wordsOf(type, bounded, keys);
        WordVector.Range extent = new WordVector(words, size, keys.validity()).range();
        long min = extent.min();
        long max = extent.max();
        long range = max - min;
        boolean exact =
                bounded && min <= max && range >= 0 && range < Math.clamp(256L * size, SMALL_RANGE, MAX_EXACT_RANGE);
        long[] bits = new long[exact ? Bits.wordsFor((int) range + 2) : 2 * Integer.highestOneBit(size / 4 + 1)];
        for (int row = 0; row < size; row++) {
            if (keys.isNull(row)) continue;
            if (exact) {
                Bits.set(bits, (int) (words[row] - min));
            } else {
                long hash = Hashing.mix(words[row]);
                bits[(int) (hash >>> 18) & (bits.length - 1)] |= pattern(hash);
            }
        }
        return new KeyFilter(type, bounded, min, max, exact, bits);
    }

    /// Whether the values of a type are single words that compare as signed integers.
    public static boolean ordersAsWords(DataType type) {
        return type.layout() == Layout.WORD && !type.isFloating() && !type.isWide();
    }

    /// Tests `values[i]`, which belongs to `rows[i]`, and moves the rows that pass to the front.
    ///
    /// @return how many passed
    public int narrow(Vector values, int[] rows) {
        FlatVector flat = values.flat();
        long[] words = wordsOf(type, bounded, flat);
        long[] validity = flat.validity();
        int size = values.size();
        int count = 0;
        for (int at = 0; at < size; at++) {
            long passes = exact ? exactBit(words[at]) : bloomBit(words[at]);
            rows[count] = rows[at];
            count += (int) (validity == null ? passes : passes & (validity[at >>> 6] >>> at));
        }
        return count;
    }

    public long retainedBytes() {
        return 8L * bits.length;
    }

    private long exactBit(long word) {
        // A value outside the range lands on the spare bit past its end.
        long offset = word - min;
        long past = max - min + 1;
        int bit = (int) (Long.compareUnsigned(offset, past) < 0 ? offset : past);
        return (bits[bit >>> 6] >>> bit) & 1;
    }

    private long bloomBit(long word) {
        long hash = Hashing.mix(word);
        long missing = pattern(hash) & ~bits[(int) (hash >>> 18) & (bits.length - 1)];
        return ((missing - 1) & ~missing) >>> 63;
    }

    private static long pattern(long hash) {
        return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
    }

    private static long[] wordsOf(DataType type, boolean bounded, FlatVector values) {
        return bounded
                ? values.asWords().words()
                : Hashing.hashRows(List.of(type), new Vector[] {values}, values.size());
    }
}
