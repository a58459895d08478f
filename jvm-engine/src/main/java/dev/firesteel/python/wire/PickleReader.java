package dev.firesteel.python.wire;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Int128;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.nio.ByteBuffer;

/// Reads a column that Python pickled, as a run of flat lists without a memo, in which `None` is a null.
///
/// Words and bytes take one list of numbers, `str` or `bytes`. Arrays take a list of lengths and then the column of
/// elements. Structs take a list with a number for each row that is there, and then a column for each field.
final class PickleReader {
    private final ByteBuffer in;

    PickleReader(ByteBuffer in) {
        this.in = in;
    }

    FlatVector column(DataType type, int rows) {
        return switch (type.layout()) {
            case WORD -> type == Atomic.FLOAT ? narrowed(words(rows)) : words(rows);
            case BYTES -> strings(rows);
            case ARRAY -> arrays(type.elementType(), words(rows));
            case STRUCT -> {
                long[] validity = words(rows).validity();
                Vector[] fields = type.fieldTypes().stream()
                        .map(field -> column(field, rows))
                        .toArray(Vector[]::new);
                yield new StructVector(fields, rows, validity);
            }
        };
    }

    private WordVector words(int rows) {
        if (in.get(in.position()) == Opcodes.BYTES) return packedWords(rows);
        WordBuilder words = new WordBuilder(rows);
        for (byte opcode = in.get(); opcode != Opcodes.STOP; opcode = in.get()) {
            switch (opcode) {
                case Opcodes.NONE -> words.appendNull();
                case Opcodes.FALSE -> words.append(0);
                case Opcodes.TRUE -> words.append(1);
                case Opcodes.UNSIGNED_BYTE -> words.append(Byte.toUnsignedInt(in.get()));
                case Opcodes.UNSIGNED_SHORT -> words.append(in.getChar());
                case Opcodes.INT -> words.append(in.getInt());
                case Opcodes.LONG -> appendLong(words, in.get());
                case Opcodes.DOUBLE -> words.append(Long.reverseBytes(in.getLong()));
                default -> skip(opcode);
            }
        }
        return words.build();
    }

    /// Two's complement, lowest byte first, of at most sixteen bytes.
    private void appendLong(WordBuilder words, int length) {
        int start = in.position();
        long low = in.get(start + length - 1) >> 7;
        long high = low;
        for (int at = start + length - 1; at >= start; at--) {
            high = high << 8 | low >>> 56;
            low = low << 8 | Byte.toUnsignedInt(in.get(at));
        }
        in.position(start + length);
        words.append(new Int128(high, low));
    }

    private static WordVector narrowed(WordVector doubles) {
        long[] words = new long[doubles.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = Double.doubleToRawLongBits((float) doubles.getDouble(row));
        }
        return new WordVector(words, words.length, doubles.validity());
    }

    private BytesVector strings(int rows) {
        BytesBuilder strings = new BytesBuilder(rows);
        for (byte opcode = in.get(); opcode != Opcodes.STOP; opcode = in.get()) {
            switch (opcode) {
                case Opcodes.NONE -> strings.appendNull();
                case Opcodes.SHORT_TEXT, Opcodes.SHORT_BYTES -> appendString(strings, Byte.toUnsignedInt(in.get()));
                case Opcodes.TEXT, Opcodes.BYTES -> appendString(strings, in.getInt());
                default -> skip(opcode);
            }
        }
        return strings.build();
    }

    private void appendString(BytesBuilder strings, int length) {
        int at = strings.extend(length);
        in.get(strings.buffer(), at, length);
        strings.endRow();
    }

    private ArrayVector arrays(DataType elementType, WordVector lengths) {
        int rows = lengths.size();
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        int total = 0;
        for (int row = 0; row < rows; row++) {
            starts[row] = total;
            total += (int) lengths.get(row);
            ends[row] = total;
        }
        return new ArrayVector(column(elementType, total), starts, ends, rows, lengths.validity());
    }

    /// Passes an instruction that only builds the list.
    private void skip(byte opcode) {
        switch (opcode) {
            case Opcodes.PROTOCOL -> in.get();
            case Opcodes.FRAME -> in.getLong();
            case Opcodes.EMPTY_LIST, Opcodes.MARK, Opcodes.APPEND, Opcodes.APPENDS -> {}
            default -> throw new IllegalStateException("unchecked value, with pickle opcode " + opcode);
        }
    }

    /// Numbers without nulls may come as one `bytes` of words.
    private WordVector packedWords(int rows) {
        long[] words = new long[rows];
        in.position(in.position() + 1 + Integer.BYTES).asLongBuffer().get(words);
        in.position(in.position() + Long.BYTES * rows + 1);
        return WordVector.of(words);
    }
}
