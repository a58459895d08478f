package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/// The engine's own 64-bit hashes of rows. Values that [Ordering] finds equal hash alike, whatever their encoding.
public final class Hashing {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long NULL_WORD = 0x5BD1E9955BD1E995L;

    private Hashing() {}

    /// Spreads a word over all 64 bits. Different words give different hashes.
    public static long mix(long word) {
        long spread = (word ^ (word >>> 32)) * GOLDEN;
        return (spread ^ (spread >>> 29)) * 0xBF58476D1CE4E5B9L;
    }

    public static long hash(byte[] bytes, int from, int to) {
        long hash = (to - from) * GOLDEN;
        int at = from;
        for (; to - at > 8; at += 8) hash = Long.rotateLeft((hash ^ (long) WORDS.get(bytes, at)) * GOLDEN, 29);
        return mix(hash ^ prefix(bytes, at, to - at));
    }

    /// Up to eight bytes as a little-endian word, padded with zeros.
    public static long prefix(byte[] bytes, int from, int length) {
        if (from <= bytes.length - 8) {
            long word = (long) WORDS.get(bytes, from);
            return length >= 8 ? word : word & ((1L << (8 * length)) - 1);
        }
        long word = 0;
        for (int i = 0; i < length; i++) word |= (bytes[from + i] & 0xFFL) << (8 * i);
        return word;
    }

    /// One hash for each row of the columns.
    public static long[] hashRows(List<DataType> types, Vector[] columns, int rows) {
        long[] hashes = new long[rows];
        for (int column = 0; column < types.size(); column++) {
            FlatVector values = columns[column].flat();
            long[] words = toWords(types.get(column), values);
            long[] validity = values.validity();
            for (int row = 0; row < rows; row++) {
                long word = validity == null || Bits.get(validity, row) ? words[row] : NULL_WORD;
                hashes[row] = mix(Long.rotateLeft(hashes[row], 23) + word);
            }
        }
        return hashes;
    }

    /// A word for each row that is equal for equal values.
    private static long[] toWords(DataType type, FlatVector values) {
        int rows = values.size();
        if (values instanceof WordVector words && !type.isFloating()) return words.words();
        if (values instanceof StructVector structs) return hashRows(type.fieldTypes(), structs.fields(), rows);
        long[] words = new long[rows];
        if (values instanceof BytesVector text) {
            byte[] bytes = text.bytes();
            int[] starts = text.starts();
            int[] ends = text.ends();
            for (int row = 0; row < rows; row++) words[row] = hash(bytes, starts[row], ends[row]);
        } else if (values instanceof ArrayVector any) {
            ArrayVector arrays = any.packed();
            Vector elements = arrays.elements();
            long[] hashes = hashRows(List.of(type.elementType()), new Vector[] {elements}, elements.size());
            for (int row = 0; row < rows; row++) {
                for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
                    words[row] = mix(words[row] + hashes[at] + 1);
                }
            }
        } else {
            long[] bits = values.asWords().words();
            for (int row = 0; row < rows; row++) words[row] = Ordering.orderedBits(bits[row]);
        }
        return words;
    }
}
