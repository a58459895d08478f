package dev.firesteel.function.cast;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import java.util.List;

/// Writes an array as `[1, 2]`, a map as `{a -> 1}` and a struct as `{1, a}`.
///
/// @param members give the text of the element, of the key and the value, or of the fields
record NestedText(List<Lambda> members, String nullText) implements Kernel {
    private static final byte[] COMMA = {',', ' '};
    private static final byte[] ARROW = {' ', '-', '>', ' '};

    @Override
    public Instance open(Call call, int partition) {
        DataType type = call.argument(0).type();
        NestedCast.Members texts = new NestedCast.Members(members, type, partition);
        return (arguments, rows) -> {
            FlatVector values =
                    arguments[0].flat() instanceof ArrayVector arrays ? arrays.packed() : arguments[0].flat();
            Vector[] parts = values instanceof ArrayVector arrays ? texts.of(arrays) : texts.of(values.asStructs());
            BytesBuilder out = new BytesBuilder(rows);
            for (int row = 0; row < rows; row++) {
                out.write(type instanceof ArrayType ? '[' : '{');
                if (values instanceof ArrayVector arrays) {
                    for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
                        if (at > arrays.starts()[row]) out.write(COMMA, 0, COMMA.length);
                        join(parts, at, ARROW, out);
                    }
                } else {
                    join(parts, row, COMMA, out);
                }
                out.write(type instanceof ArrayType ? ']' : '}');
                out.endRow();
            }
            return out.build().withValidity(values.validity());
        };
    }

    private void join(Vector[] parts, int row, byte[] separator, BytesBuilder out) {
        for (int index = 0; index < parts.length; index++) {
            if (index > 0) out.write(separator, 0, separator.length);
            BytesVector part = parts[index].asBytes();
            if (part.isNull(row)) NumberText.writeAscii(nullText, out);
            else out.write(part.bytes(), part.starts()[row], part.ends()[row]);
        }
    }

    @Override
    public boolean strict() {
        return true;
    }

    @Override
    public boolean canFail() {
        return false;
    }
}
