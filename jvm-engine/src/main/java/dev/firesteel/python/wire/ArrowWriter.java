package dev.firesteel.python.wire;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/// Writes a column as an Arrow IPC message: a record batch with one field.
///
/// The header lists the buffers that follow it, so they are first measured, and then filled in place.
final class ArrowWriter {
    private static final int CONTINUATION = -1;

    private record Node(int length, int nulls) {}

    private record Part(long length, Runnable fill) {
        long paddedLength() {
            return (length + 7) & -8;
        }
    }

    private final Outbox out;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    private ArrowWriter(Outbox out) {
        this.out = out;
    }

    static void writeColumn(Outbox out, Vector vector, DataType type) {
        ArrowWriter writer = new ArrowWriter(out);
        writer.measure(vector.flat(), type);
        writer.writeHeader(vector.size());
        for (Part part : writer.parts) {
            part.fill.run();
            out.align();
        }
    }

    private void measure(FlatVector vector, DataType type) {
        int size = vector.size();
        if (type == Atomic.NULL) {
            nodes.add(new Node(size, size));
            return;
        }
        long[] validity = vector.validity();
        nodes.add(new Node(size, validity == null ? 0 : size - Bits.count(validity, size)));
        parts.add(validity == null ? new Part(0, () -> {}) : bits(validity, size));
        switch (vector) {
            case WordVector words -> {
                ArrowSlot slot = ArrowSlot.of(type);
                parts.add(new Part(slot.bytesFor(size), () -> writeWords(words, slot)));
            }
            case BytesVector bytes -> measureStrings(type == Atomic.STRING ? WellFormed.text(bytes) : bytes);
            case ArrayVector arrays -> {
                ArrayVector packed = arrays.packed();
                parts.add(offsets(packed.ends(), size));
                measure(packed.elements().flat(), type.elementType());
            }
            case StructVector structs -> {
                List<DataType> types = type.fieldTypes();
                for (int field = 0; field < types.size(); field++) {
                    measure(structs.field(field).flat(), types.get(field));
                }
            }
        }
    }

    private Part bits(long[] bits, int size) {
        return new Part(ArrowSlot.BIT.bytesFor(size), () -> out.putWords(bits, Bits.wordsFor(size)));
    }

    private Part offsets(int[] ends, int size) {
        return new Part(4L + 4L * size, () -> {
            out.room(4).putInt(0);
            out.putInts(ends, size);
        });
    }

    private void measureStrings(BytesVector strings) {
        int[] ends = new int[strings.size()];
        long total = 0;
        for (int row = 0; row < ends.length; row++) {
            total += strings.length(row);
            ends[row] = (int) total;
        }
        int length = Rows.checkedSize(total);
        parts.add(offsets(ends, ends.length));
        parts.add(new Part(length, () -> writeStrings(strings, out.room(length))));
    }

    /// Values that lie one after the other are copied at once.
    private static void writeStrings(BytesVector strings, ByteBuffer buffer) {
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        for (int row = 0; row < strings.size(); row++) {
            int start = starts[row];
            while (row + 1 < strings.size() && starts[row + 1] == ends[row]) row++;
            buffer.put(strings.bytes(), start, ends[row] - start);
        }
    }

    private void writeWords(WordVector vector, ArrowSlot slot) {
        int size = vector.size();
        long[] words = vector.words();
        ByteBuffer buffer = out.room(slot.bytesFor(size));
        switch (slot) {
            case ABSENT -> {}
            case WORD -> out.putWords(words, size);
            case BIT -> {
                long[] bits = new long[Bits.wordsFor(size)];
                for (int row = 0; row < size; row++) bits[row >>> 6] |= (words[row] & 1) << row;
                out.putWords(bits, bits.length);
            }
            case INT8 -> {
                for (int row = 0; row < size; row++) buffer.put((byte) words[row]);
            }
            case INT16 -> {
                for (int row = 0; row < size; row++) buffer.putShort((short) words[row]);
            }
            case INT32 -> {
                for (int row = 0; row < size; row++) buffer.putInt((int) words[row]);
            }
            case FLOAT32 -> {
                for (int row = 0; row < size; row++) buffer.putFloat((float) vector.getDouble(row));
            }
            case INT128 -> {
                for (int row = 0; row < size; row++) buffer.putLong(words[row]).putLong(vector.getHigh(row));
            }
        }
    }

    /// A flat buffer is built back to front.
    private void writeHeader(int rows) {
        FlatBufferBuilder header = new FlatBufferBuilder(256);
        RecordBatch.startNodesVector(header, nodes.size());
        for (Node node : nodes.reversed()) FieldNode.createFieldNode(header, node.length, node.nulls);
        int nodeList = header.endVector();

        long bodyLength = 0;
        for (Part part : parts) bodyLength += part.paddedLength();
        long offset = bodyLength;
        RecordBatch.startBuffersVector(header, parts.size());
        for (Part part : parts.reversed()) {
            offset -= part.paddedLength();
            Buffer.createBuffer(header, offset, part.length);
        }
        int bufferList = header.endVector();

        int batch = RecordBatch.createRecordBatch(header, rows, nodeList, bufferList, 0, 0);
        header.finish(
                Message.createMessage(header, MetadataVersion.V5, MessageHeader.RecordBatch, batch, bodyLength, 0));
        ByteBuffer bytes = header.dataBuffer();
        int length = (bytes.remaining() + 7) & -8;
        out.room(8 + length + bodyLength).putInt(CONTINUATION).putInt(length).put(bytes);
        out.align();
    }
}
