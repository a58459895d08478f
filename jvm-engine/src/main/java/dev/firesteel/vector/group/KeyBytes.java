package dev.firesteel.vector.group;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;

/// Encodes values as bytes that are equal exactly where [Ordering] finds the values equal.
final class KeyBytes {
    private KeyBytes() {}

    @FunctionalInterface
    private interface Encoder {
        void write(int row);
    }

    static BytesVector encode(DataType type, FlatVector values) {
        BytesBuilder out = new BytesBuilder(values.size());
        Encoder encoder = encoder(type, values, out);
        for (int row = 0; row < values.size(); row++) {
            encoder.write(row);
            out.endRow();
        }
        return out.build();
    }

    private static Encoder encoder(DataType type, FlatVector values, BytesBuilder out) {
        Encoder present = switch (values) {
            case WordVector words when type.isFloating() -> row -> writeWord(Ordering.orderedBits(words.get(row)), out);
            case WordVector words ->
                row -> {
                    writeWord(words.get(row), out);
                    if (type.isWide()) writeWord(words.getHigh(row), out);
                };
            case BytesVector bytes ->
                row -> {
                    writeWord(bytes.length(row), out);
                    out.write(bytes.bytes(), bytes.starts()[row], bytes.ends()[row]);
                };
            case ArrayVector arrays -> arrayEncoder(type, arrays.packed(), out);
            case StructVector structs -> structEncoder(type, structs, out);
        };
        return row -> {
            out.write(values.isNull(row) ? 0 : 1);
            if (!values.isNull(row)) present.write(row);
        };
    }

    private static Encoder arrayEncoder(DataType type, ArrayVector arrays, BytesBuilder out) {
        Encoder elements = encoder(type.elementType(), arrays.elements().flat(), out);
        return row -> {
            writeWord(arrays.length(row), out);
            for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) elements.write(at);
        };
    }

    private static Encoder structEncoder(DataType type, StructVector structs, BytesBuilder out) {
        List<DataType> types = type.fieldTypes();
        Encoder[] fields = new Encoder[types.size()];
        Arrays.setAll(fields, field -> encoder(types.get(field), structs.fields()[field].flat(), out));
        return row -> {
            for (Encoder field : fields) field.write(row);
        };
    }

    /// Seven bits to a byte, so small words are short.
    private static void writeWord(long word, BytesBuilder out) {
        long rest = word;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) out.write((int) rest | 0x80);
        out.write((int) rest);
    }
}
