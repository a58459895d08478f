package dev.firesteel.source.parquet;

import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.WordVector;
import java.nio.LongBuffer;
import java.util.Arrays;

/// Writes values, none of which is null, in the plain encoding of their leaf.
final class PlainWriter {
    private PlainWriter() {}

    /// A boolean takes a whole byte here, until [#packBooleans].
    static void write(FlatVector values, Field.Leaf leaf, ByteSink out) {
        if (values instanceof BytesVector strings) {
            writeStrings(strings, out);
            return;
        }
        int count = values.size();
        long[] words = values.asWords().words();
        int at = out.extend((long) count * Math.max(1, leaf.width()));
        byte[] bytes = out.bytes();
        switch (leaf.type()) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) bytes[at + i] = (byte) words[i];
            }
            case INT32 -> {
                for (int i = 0; i < count; i++) LittleEndian.putInt(bytes, at + 4 * i, (int) words[i]);
            }
            case FLOAT -> {
                for (int i = 0; i < count; i++) {
                    LittleEndian.putInt(
                            bytes, at + 4 * i, Float.floatToRawIntBits((float) Double.longBitsToDouble(words[i])));
                }
            }
            case INT96 -> writeInt96(words, count, bytes, at);
            case FIXED_LEN_BYTE_ARRAY -> writeBigEndian(values.asWords(), leaf.width(), bytes, at);
            default -> {
                LongBuffer target = LittleEndian.view(bytes, at, 8 * count).asLongBuffer();
                if (StoredTypes.ticksPerSecond(leaf) != 1000) target.put(words, 0, count);
                else for (int i = 0; i < count; i++) target.put(Math.floorDiv(words[i], 1000));
            }
        }
    }

    static void packBooleans(ByteSink booleans, ByteSink out) {
        int at = out.extend((booleans.size() + 7) / 8);
        byte[] bits = out.bytes();
        Arrays.fill(bits, at, out.size(), (byte) 0);
        for (int i = 0; i < booleans.size(); i++) bits[at + (i >>> 3)] |= (byte) (booleans.bytes()[i] << (i & 7));
    }

    private static void writeStrings(BytesVector strings, ByteSink out) {
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        long total = 0;
        for (int i = 0; i < strings.size(); i++) total += Integer.BYTES + (long) ends[i] - starts[i];
        int at = out.extend(total);
        byte[] bytes = out.bytes();
        for (int i = 0; i < strings.size(); i++) {
            int length = ends[i] - starts[i];
            LittleEndian.putInt(bytes, at, length);
            System.arraycopy(strings.bytes(), starts[i], bytes, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
    }

    private static void writeInt96(long[] micros, int count, byte[] bytes, int at) {
        for (int i = 0; i < count; i++, at += 12) {
            LittleEndian.putLong(bytes, at, 1000 * Math.floorMod(micros[i], Conversions.MICROS_PER_DAY));
            long day = Math.floorDiv(micros[i], Conversions.MICROS_PER_DAY) + Conversions.JULIAN_EPOCH_DAY;
            LittleEndian.putInt(bytes, at + Long.BYTES, (int) day);
        }
    }

    /// @param width more than eight
    private static void writeBigEndian(WordVector decimals, int width, byte[] bytes, int at) {
        for (int i = 0; i < decimals.size(); i++, at += width) {
            LittleEndian.putLong(bytes, at, Long.reverseBytes(decimals.getHigh(i) << (8 * (16 - width))));
            LittleEndian.putLong(bytes, at + width - Long.BYTES, Long.reverseBytes(decimals.get(i)));
        }
    }
}
