package dev.firesteel.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Bitmaps in `long[]`, lowest bit first. Bits past the last row mean nothing.
public final class Bits {
    private Bits() {}

    public static int wordsFor(int bits) {
        return (bits + 63) >>> 6;
    }

    public static long[] allSet(int size) {
        long[] bits = new long[wordsFor(size)];
        Arrays.fill(bits, -1L);
        return bits;
    }

    public static boolean get(long[] bits, int index) {
        return (bits[index >>> 6] & (1L << index)) != 0;
    }

    public static void set(long[] bits, int index) {
        bits[index >>> 6] |= 1L << index;
    }

    public static void clear(long[] bits, int index) {
        bits[index >>> 6] &= ~(1L << index);
    }

    /// How many of the first `size` bits are set.
    public static int count(long[] bits, int size) {
        int count = 0;
        for (int word = 0; word < size >>> 6; word++) count += Long.bitCount(bits[word]);
        return (size & 63) == 0 ? count : count + Long.bitCount(bits[size >>> 6] << -size);
    }

    /// The intersection of two validity bitmaps, where null stands for all bits set. It may be one of the two.
    public static long @Nullable [] and(long @Nullable [] left, long @Nullable [] right, int size) {
        if (left == null || left == right) return right;
        if (right == null) return left;
        long[] both = new long[wordsFor(size)];
        for (int word = 0; word < both.length; word++) both[word] = left[word] & right[word];
        return both;
    }

    /// The bits at the first `count` of `rows`, or null if they are all set.
    public static long @Nullable [] gather(long[] bits, int[] rows, int count) {
        long[] gathered = new long[wordsFor(count)];
        for (int from = 0; from < count; from += 64) {
            int to = Math.min(from + 64, count);
            long word = 0;
            for (int i = from; i < to; i++) word |= ((bits[rows[i] >>> 6] >>> rows[i]) & 1) << i;
            gathered[from >>> 6] = word;
        }
        return count(gathered, count) == count ? null : gathered;
    }
}
