package dev.firesteel.function.collection;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.nested.Extraction;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The functions that join arrays up: `flatten`, `arrays_zip`, `array_join` and `sequence`.
enum Reshaping implements VectorKernel {
    FLATTEN,
    ZIP,
    JOIN;

    @Binder(name = "flatten")
    static Expression flatten(Invocation call) {
        if (!(call.arity(1).type(0) instanceof ArrayType(ArrayType inner, boolean containsNull)))
            throw call.wrongType(0, "ARRAY of ARRAY");
        return call.kernel(FLATTEN, inner, containsNull || call.argument(0).nullable(), call.arguments());
    }

    @Binder(name = "arrays_zip")
    static Expression zip(Invocation call) {
        List<Expression> arrays = IntStream.range(0, call.size())
                .mapToObj(at -> Operands.array(call, at))
                .toList();
        List<StructField> fields = new ArrayList<>();
        for (Expression array : arrays) {
            String name = switch (array) {
                case Attribute column -> column.name();
                case Call read
                when read.kernel() instanceof Structs.GetField(int ordinal) ->
                    ((StructType) read.argument(0).type()).names().get(ordinal);
                case Call read
                when read.kernel() instanceof Extraction.FieldOfEach(int ordinal) ->
                    ((StructType) read.argument(0).type().elementType()).names().get(ordinal);
                default -> String.valueOf(fields.size());
            };
            fields.add(new StructField(name, array.type().elementType(), true));
        }
        return call.kernel(ZIP, new ArrayType(new StructType(fields), false), Operands.anyNullable(arrays), arrays);
    }

    @Binder(name = "array_join")
    static Expression join(Invocation call) {
        List<Expression> operands = new ArrayList<>(List.of(Casts.coerce(
                Operands.array(call.arity(2, 3), 0), new ArrayType(Atomic.STRING, true), call.settings())));
        for (int at = 1; at < call.size(); at++) operands.add(call.argument(at, Atomic.STRING));
        return call.kernel(JOIN, Atomic.STRING, Operands.anyNullable(operands), operands);
    }

    @Override
    public Vector apply(Call call, Vector[] arguments, int rows) {
        long[] validity = Pool.validity(rows, arguments);
        return switch (this) {
            case FLATTEN -> flatten(arguments[0].asArrays().packed());
            case ZIP -> zip(call.type().elementType().fieldTypes(), arguments, rows, validity);
            case JOIN -> join(arguments, rows).withValidity(validity);
        };
    }

    private static Vector flatten(ArrayVector outer) {
        ArrayVector inner = outer.elements().asArrays().packed();
        int rows = outer.size();
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        long[] validity = Bits.allSet(rows);
        for (int row = 0; row < rows; row++) {
            boolean valid = !outer.isNull(row);
            for (int at = outer.starts()[row]; at < outer.ends()[row]; at++) valid &= !inner.isNull(at);
            if (!valid) Bits.clear(validity, row);
            if (!valid || outer.length(row) == 0) continue;
            starts[row] = inner.starts()[outer.starts()[row]];
            ends[row] = inner.ends()[outer.ends()[row] - 1];
        }
        return new ArrayVector(inner.elements(), starts, ends, rows, validity);
    }

    private static Vector zip(List<DataType> types, Vector[] arguments, int rows, long @Nullable [] validity) {
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        int total = 0;
        for (int row = 0; row < rows; row++) {
            int longest = 0;
            for (Vector arrays : arguments)
                longest = Math.max(longest, arrays.asArrays().length(row));
            starts[row] = total;
            total = Rows.checkedSize((long) total + (validity == null || Bits.get(validity, row) ? longest : 0));
            ends[row] = total;
        }
        Vector[] fields = new Vector[arguments.length];
        for (int field = 0; field < fields.length; field++) {
            ArrayVector arrays = arguments[field].asArrays();
            int[] positions = new int[total];
            for (int row = 0; row < rows; row++) {
                for (int at = 0; at < ends[row] - starts[row]; at++)
                    positions[starts[row] + at] = at < arrays.length(row) ? arrays.starts()[row] + at : -1;
            }
            fields[field] = Extraction.pick(arrays.elements(), types.get(field), positions);
        }
        return new ArrayVector(new StructVector(fields, total, null), starts, ends, rows, validity);
    }

    private static FlatVector join(Vector[] arguments, int rows) {
        ArrayVector arrays = arguments[0].asArrays();
        BytesVector elements = arrays.elements().asBytes();
        BytesBuilder text = new BytesBuilder(rows);
        for (int row = 0; row < rows; row++) {
            boolean first = true;
            for (int at = arrays.starts()[row]; !arrays.isNull(row) && at < arrays.ends()[row]; at++) {
                if (elements.isNull(at) && arguments.length < 3) continue;
                if (!first) write(text, arguments[1].asBytes(), row);
                first = false;
                if (elements.isNull(at)) write(text, arguments[2].asBytes(), row);
                else write(text, elements, at);
            }
            text.endRow();
        }
        return text.build();
    }

    private static void write(BytesBuilder text, BytesVector values, int row) {
        text.write(values.bytes(), values.starts()[row], values.ends()[row]);
    }
}
