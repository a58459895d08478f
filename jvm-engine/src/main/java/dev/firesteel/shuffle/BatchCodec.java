package dev.firesteel.shuffle;

import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Footprint;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// Turns batches into bytes and back. Numbers are stored as their distance from the least, in as few bytes as that
/// takes, which is quicker than having a general compressor find the zeros.
public final class BatchCodec {
    private static final byte WORDS = 0;
    private static final byte WIDE_WORDS = 1;
    private static final byte BYTES = 2;
    private static final byte ARRAYS = 3;
    private static final byte STRUCTS = 4;

    private ByteBuffer buffer;

    private BatchCodec(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    }

    /// The bytes are those of the buffer's array, up to its position.
    public static ByteBuffer encode(Batch batch) {
        BatchCodec codec = new BatchCodec(ByteBuffer.allocate(Rows.checkedSize(Footprint.of(batch) + 256)));
        codec.write(new StructVector(batch.columns(), batch.size(), null));
        return codec.buffer;
    }

    /// Strings in the result point into `bytes`.
    public static Batch decode(byte[] bytes) {
        StructVector columns = new BatchCodec(ByteBuffer.wrap(bytes)).read().asStructs();
        return new Batch(columns.fields(), columns.size());
    }

    private void write(FlatVector vector) {
        int size = vector.size();
        long[] validity = vector.validity();
        room(16).putInt(size).put((byte) (validity == null ? 0 : 1));
        if (validity != null) writeWords(validity, Bits.wordsFor(size));
        switch (vector) {
            case WordVector words -> {
                long[] high = words.highWords();
                room(1).put(high == null ? WORDS : WIDE_WORDS);
                writeWords(words.words(), size);
                if (high != null) writeWords(high, size);
            }
            case BytesVector bytes -> {
                room(1).put(BYTES);
                room(writeLengths(bytes.starts(), bytes.ends(), size));
                writeBytes(bytes);
            }
            case ArrayVector any -> {
                ArrayVector arrays = any.packed();
                room(1).put(ARRAYS);
                writeLengths(arrays.starts(), arrays.ends(), size);
                write(arrays.elements().flat());
            }
            case StructVector structs -> {
                room(5).put(STRUCTS).putInt(structs.fields().length);
                for (Vector field : structs.fields()) write(field.flat());
            }
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // the buffer wraps a whole array
    private FlatVector read() {
        int size = buffer.getInt();
        long[] validity = buffer.get() == 0 ? null : readWords(Bits.wordsFor(size));
        byte kind = buffer.get();
        if (kind == WORDS || kind == WIDE_WORDS) {
            long[] words = readWords(size);
            return new WordVector(words, kind == WORDS ? null : readWords(size), size, validity);
        }
        if (kind == STRUCTS) {
            Vector[] fields = new Vector[buffer.getInt()];
            for (int field = 0; field < fields.length; field++) fields[field] = read();
            return new StructVector(fields, size, validity);
        }
        long[] lengths = readWords(size);
        int[] starts = new int[size];
        int[] ends = new int[size];
        int end = kind == BYTES ? buffer.position() : 0;
        for (int row = 0; row < size; row++) {
            starts[row] = end;
            end += (int) lengths[row];
            ends[row] = end;
        }
        if (kind == ARRAYS) return new ArrayVector(read(), starts, ends, size, validity);
        buffer.position(end);
        return new BytesVector(buffer.array(), starts, ends, size, validity);
    }

    private long writeLengths(int[] starts, int[] ends, int size) {
        long[] lengths = new long[size];
        long total = 0;
        for (int row = 0; row < size; row++) {
            lengths[row] = (long) ends[row] - starts[row];
            total += lengths[row];
        }
        writeWords(lengths, size);
        return total;
    }

    /// Values that lie end to end are copied as one.
    private void writeBytes(BytesVector values) {
        int[] starts = values.starts();
        int[] ends = values.ends();
        for (int first = 0, next; first < values.size(); first = next) {
            next = first + 1;
            while (next < values.size() && starts[next] == ends[next - 1]) next++;
            buffer.put(values.bytes(), starts[first], ends[next - 1] - starts[first]);
        }
    }

    /// Each word is written whole, and the next one overwrites its upper bytes.
    private void writeWords(long[] words, int size) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int at = 0; at < size; at++) {
            min = Math.min(min, words[at]);
            max = Math.max(max, words[at]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(max - min) / 8;
        ByteBuffer out = room(17 + (long) width * size).putLong(min).put((byte) width);
        int start = out.position();
        for (int at = 0; at < size; at++) out.putLong(start + at * width, words[at] - min);
        out.position(start + size * width).putLong(0);
    }

    private long[] readWords(int size) {
        long min = buffer.getLong();
        int width = buffer.get();
        long mask = width == Long.BYTES ? -1 : (1L << (8 * width)) - 1;
        int start = buffer.position();
        long[] words = new long[size];
        for (int at = 0; at < size; at++) words[at] = (buffer.getLong(start + at * width) & mask) + min;
        buffer.position(start + size * width + Long.BYTES);
        return words;
    }

    private ByteBuffer room(long bytes) {
        if (buffer.remaining() < bytes) {
            ByteBuffer larger = ByteBuffer.allocate(Rows.grown(buffer.capacity(), buffer.position() + bytes));
            buffer = larger.order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }
}
