package dev.firesteel.python.wire;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/// Pickles for Python to load.
///
/// A column is a list: the numbers of its null rows as packed ints, and then
///
/// | Layout | Parts |
/// | --- | --- |
/// | words | the packed words, and the packed high words if there are any |
/// | bytes | a list of `str` or `bytes` |
/// | arrays | the packed end of each row, and the column of elements |
/// | structs | a column for each field |
///
/// A null row holds a zero or an empty value, so Python converts all rows without a test and blanks some afterwards.
final class PickleWriter {
    private final Outbox out;
    private int memoized;

    private PickleWriter(Outbox out) {
        this.out = out;
        out.room(2).put(Opcodes.PROTOCOL).put((byte) 4);
    }

    static void writeColumn(Outbox out, Vector vector, DataType type) {
        PickleWriter writer = new PickleWriter(out);
        writer.column(vector, type);
        writer.opcode(Opcodes.STOP);
    }

    private void column(Vector vector, DataType type) {
        int size = vector.size();
        int[] nulls = nullRows(vector);
        opcode(Opcodes.MARK);
        ints(nulls, nulls.length);
        switch (type.layout()) {
            case WORD -> {
                words(vector.asWords().words(), size, nulls);
                long[] highWords = vector.asWords().highWords();
                if (highWords != null) words(highWords, size, nulls);
            }
            case BYTES -> strings(vector, type == Atomic.STRING);
            case ARRAY -> {
                ArrayVector arrays = vector.asArrays().packed();
                ints(arrays.ends(), size);
                column(arrays.elements(), type.elementType());
            }
            case STRUCT -> {
                List<DataType> types = type.fieldTypes();
                for (int field = 0; field < types.size(); field++) {
                    column(vector.asStructs().field(field), types.get(field));
                }
            }
        }
        opcode(Opcodes.LIST);
    }

    private static int[] nullRows(Vector vector) {
        if (!vector.mayHaveNulls()) return new int[0];
        FlatVector flat = vector.flat();
        int[] rows = new int[flat.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (flat.isNull(row)) rows[count++] = row;
        }
        return Arrays.copyOf(rows, count);
    }

    private void ints(int[] values, int count) {
        out.room(5 + 4L * count).put(Opcodes.BYTES).putInt(4 * count);
        out.putInts(values, count);
    }

    private void words(long[] words, int count, int[] nulls) {
        ByteBuffer buffer = out.room(5 + 8L * count).put(Opcodes.BYTES).putInt(8 * count);
        int start = buffer.position();
        out.putWords(words, count);
        for (int row : nulls) buffer.putLong(start + 8 * row, 0);
    }

    private void strings(Vector vector, boolean text) {
        opcode(Opcodes.MARK);
        if (vector instanceof DictionaryVector picked && picked.dictionary().size() <= picked.size() / 2) {
            repeatedStrings(picked, text);
        } else {
            BytesVector values = text ? WellFormed.text(vector.asBytes()) : vector.asBytes();
            for (int row = 0; row < values.size(); row++) string(values, row, text);
        }
        opcode(Opcodes.LIST);
    }

    /// Rows that share an entry of the dictionary share one Python object.
    private void repeatedStrings(DictionaryVector picked, boolean text) {
        BytesVector dictionary = picked.dictionary().asBytes();
        BytesVector entries = text ? WellFormed.text(dictionary) : dictionary;
        int[] memoNumbers = new int[entries.size()];
        for (int row = 0; row < picked.size(); row++) {
            int entry = picked.ids()[row];
            if (memoNumbers[entry] > 0) {
                out.room(5).put(Opcodes.RECALL).putInt(memoNumbers[entry] - 1);
            } else {
                string(entries, entry, text);
                opcode(Opcodes.MEMOIZE);
                memoNumbers[entry] = ++memoized;
            }
        }
    }

    private void string(BytesVector values, int row, boolean text) {
        int length = values.isNull(row) ? 0 : values.length(row);
        out.room(5L + length)
                .put(text ? Opcodes.TEXT : Opcodes.BYTES)
                .putInt(length)
                .put(values.bytes(), values.starts()[row], length);
    }

    private void opcode(byte opcode) {
        out.room(1).put(opcode);
    }
}
