package dev.firesteel.python.wire;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/// Reads a column from an Arrow IPC message: a record batch with one field, of exactly the expected type.
final class ArrowReader {
    private final RecordBatch header = new RecordBatch();
    private final ByteBuffer body;
    private int nextNode;
    private int nextBuffer;

    ArrowReader(ByteBuffer message) {
        int headerLength = message.getInt(4);
        Message.getRootAsMessage(message.slice(8, headerLength)).header(header);
        body = message.position(8 + headerLength).slice();
    }

    FlatVector column(DataType type) {
        FieldNode node = header.nodes(nextNode++);
        int size = (int) node.length();
        if (type == Atomic.NULL) return new WordVector(new long[size], size, new long[Bits.wordsFor(size)]);
        ByteBuffer bitmap = buffer();
        long[] validity = node.nullCount() == 0 ? null : bits(bitmap, size);
        return switch (type.layout()) {
            case WORD -> words(buffer(), ArrowSlot.of(type), size, validity);
            case BYTES -> {
                int[] offsets = offsets(size);
                byte[] bytes = new byte[offsets[size]];
                buffer().get(bytes);
                yield new BytesVector(bytes, offsets, Arrays.copyOfRange(offsets, 1, size + 1), size, validity);
            }
            case ARRAY -> {
                int[] offsets = offsets(size);
                Vector elements = column(type.elementType());
                yield new ArrayVector(elements, offsets, Arrays.copyOfRange(offsets, 1, size + 1), size, validity);
            }
            case STRUCT ->
                new StructVector(type.fieldTypes().stream().map(this::column).toArray(Vector[]::new), size, validity);
        };
    }

    private ByteBuffer buffer() {
        Buffer place = header.buffers(nextBuffer++);
        return body.slice((int) place.offset(), (int) place.length()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// An empty array need not have even its first offset.
    private int[] offsets(int size) {
        int[] offsets = new int[size + 1];
        ByteBuffer buffer = buffer();
        if (size > 0) buffer.asIntBuffer().get(offsets);
        return offsets;
    }

    private static long[] bits(ByteBuffer bitmap, int size) {
        return Arrays.copyOf(BitSet.valueOf(bitmap).toLongArray(), Bits.wordsFor(size));
    }

    private static WordVector words(ByteBuffer in, ArrowSlot slot, int size, long @Nullable [] validity) {
        long[] words = new long[size];
        switch (slot) {
            case ABSENT -> {}
            case WORD -> in.asLongBuffer().get(words);
            case BIT -> {
                for (int row = 0; row < size; row++) words[row] = in.get(row >>> 3) >> (row & 7) & 1;
            }
            case INT8 -> {
                for (int row = 0; row < size; row++) words[row] = in.get(row);
            }
            case INT16 -> {
                for (int row = 0; row < size; row++) words[row] = in.getShort(2 * row);
            }
            case INT32 -> {
                for (int row = 0; row < size; row++) words[row] = in.getInt(4 * row);
            }
            case FLOAT32 -> {
                for (int row = 0; row < size; row++) words[row] = Double.doubleToRawLongBits(in.getFloat(4 * row));
            }
            case INT128 -> {
                WordBuilder decimals = new WordBuilder(size);
                for (int at = 0; at < 16 * size; at += 16)
                    decimals.append(new Int128(in.getLong(at + 8), in.getLong(at)));
                return decimals.build().withValidity(validity);
            }
        }
        return new WordVector(words, size, validity);
    }
}
