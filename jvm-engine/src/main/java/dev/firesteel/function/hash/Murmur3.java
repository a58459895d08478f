package dev.firesteel.function.hash;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Vector;
import java.util.List;

/// The 32-bit MurmurHash3 as Spark varies it: each byte after the last whole word is mixed as a word of its own.
public final class Murmur3 extends RowHash {
    static final Murmur3 INSTANCE = new Murmur3();

    private Murmur3() {}

    /// What `hash` gives for each row with a seed of 42.
    public static int[] hashRows(List<DataType> types, Vector[] columns, int rows, int seed) {
        long[] words = INSTANCE.ofRows(types, columns, rows, seed);
        int[] hashes = new int[rows];
        for (int row = 0; row < rows; row++) hashes[row] = (int) words[row];
        return hashes;
    }

    /// The hash of two words, which for whole words is the standard one.
    public static int hashWords(int first, int second, int seed) {
        return finish(mix(mix(seed, first), second), 8);
    }

    @Override
    long ofInt(int value, long seed) {
        return finish(mix((int) seed, value), 4);
    }

    @Override
    long ofLong(long value, long seed) {
        return hashWords((int) value, (int) (value >>> 32), (int) seed);
    }

    @Override
    long ofBytes(byte[] bytes, int from, int to, long seed) {
        int hash = (int) seed;
        int at = from;
        for (; at + 4 <= to; at += 4) hash = mix(hash, (int) INTS.get(bytes, at));
        for (; at < to; at++) hash = mix(hash, bytes[at]);
        return finish(hash, to - from);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13) * 5 + 0xE6546B64;
    }

    private static int finish(int mixed, int length) {
        int hash = mixed ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}
