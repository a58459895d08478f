package dev.firesteel.source.parquet;

import dev.firesteel.vector.WordVector;
import org.apache.parquet.format.Type;

/// Numbers and booleans that lie one after the other.
final class PlainNumbers implements PageValues {
    private final byte[] bytes;
    private final int base;
    private final Type type;

    PlainNumbers(Cursor input, int count, Field.Leaf leaf) {
        type = leaf.type();
        bytes = input.bytes();
        base = input.skip(type == Type.BOOLEAN ? (count + 7L) / 8 : (long) count * leaf.width());
    }

    @Override
    public WordVector read(int from, int count) {
        long[] words = new long[count];
        switch (type) {
            case INT32 -> readInts(bytes, base + 4 * from, words);
            case FLOAT -> widenFloats(readInts(bytes, base + 4 * from, words));
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) words[i] = bit(from + i);
            }
            default ->
                LittleEndian.view(bytes, base + 8 * from, 8 * count)
                        .asLongBuffer()
                        .get(words);
        }
        return new WordVector(words, count, null);
    }

    @Override
    public WordVector pick(int[] indexes, int count) {
        long[] words = new long[count];
        switch (type) {
            case INT32 -> pickInts(bytes, base, indexes, words);
            case FLOAT -> widenFloats(pickInts(bytes, base, indexes, words));
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) words[i] = bit(indexes[i]);
            }
            default -> pickLongs(bytes, base, indexes, words);
        }
        return new WordVector(words, count, null);
    }

    private int bit(int index) {
        return (bytes[base + (index >>> 3)] >>> (index & 7)) & 1;
    }

    private static long[] readInts(byte[] bytes, int at, long[] words) {
        for (int i = 0; i < words.length; i++) words[i] = LittleEndian.getInt(bytes, at + 4 * i);
        return words;
    }

    private static long[] pickInts(byte[] bytes, int base, int[] indexes, long[] words) {
        for (int i = 0; i < words.length; i++) words[i] = LittleEndian.getInt(bytes, base + 4 * indexes[i]);
        return words;
    }

    private static void pickLongs(byte[] bytes, int base, int[] indexes, long[] words) {
        for (int i = 0; i < words.length; i++) words[i] = LittleEndian.getLong(bytes, base + 8 * indexes[i]);
    }

    private static void widenFloats(long[] words) {
        for (int i = 0; i < words.length; i++) {
            words[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) words[i]));
        }
    }
}
