package dev.firesteel.function.string;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayBuilder;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// `concat` of strings, binary values or arrays, and `concat_ws`.
final class Concatenation {
    private Concatenation() {}

    @Binder(name = "concat")
    static Expression concat(Invocation call) {
        List<DataType> types = Expression.types(call.arguments());
        boolean nullable = call.arguments().stream().anyMatch(Expression::nullable);
        if (types.stream().anyMatch(ArrayType.class::isInstance)) {
            List<Expression> arrays = call.unified();
            return call.kernel(Joining.ARRAYS, arrays.getFirst().type(), nullable, arrays);
        }
        DataType type =
                !types.isEmpty() && types.stream().allMatch(Atomic.BINARY::equals) ? Atomic.BINARY : Atomic.STRING;
        List<Expression> parts = new ArrayList<>();
        for (int index = 0; index < call.size(); index++) {
            Expression part = call.argument(index, type);
            // A chain of || is one call, which copies each part once.
            if (part instanceof Call inner && inner.kernel() == Joining.BYTES) parts.addAll(inner.children());
            else parts.add(part);
        }
        return call.kernel(Joining.BYTES, type, nullable, parts);
    }

    @Binder(name = "concat_ws")
    static Expression concatWithSeparator(Invocation call) {
        List<Expression> parts = new ArrayList<>();
        for (int index = 0; index < call.arity(1, Integer.MAX_VALUE).size(); index++) {
            boolean array = index > 0 && call.type(index) instanceof ArrayType;
            parts.add(call.argument(index, array ? new ArrayType(Atomic.STRING, true) : Atomic.STRING));
        }
        return call.kernel(Joining.SEPARATED, Atomic.STRING, parts.getFirst().nullable(), parts);
    }

    private enum Joining implements VectorKernel {
        BYTES,
        ARRAYS,
        SEPARATED;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            if (this == SEPARATED) return joinSeparated(arguments, rows);
            long[] validity = null;
            for (Vector argument : arguments)
                validity = Bits.and(validity, argument.flat().validity(), rows);
            return (this == BYTES ? joinBytes(arguments, rows) : joinArrays(call.type(), arguments, rows))
                    .withValidity(validity);
        }

        @Override
        public boolean strict() {
            return this != SEPARATED;
        }
    }

    /// Measures first, so that each byte is copied once, and then copies one argument at a time.
    private static BytesVector joinBytes(Vector[] arguments, int rows) {
        long[] lengths = new long[rows];
        for (Vector argument : arguments) {
            BytesVector part = argument.asBytes();
            for (int row = 0; row < rows; row++) lengths[row] += part.length(row);
        }
        int[] starts = new int[rows];
        int total = 0;
        for (int row = 0; row < rows; row++) {
            starts[row] = total;
            total = Rows.checkedSize(total + lengths[row]);
        }
        byte[] bytes = new byte[total];
        int[] ends = starts.clone();
        for (Vector argument : arguments) {
            BytesVector part = argument.asBytes();
            for (int row = 0; row < rows; row++) {
                int length = part.length(row);
                if (length == 1) bytes[ends[row]] = part.bytes()[part.starts()[row]];
                else System.arraycopy(part.bytes(), part.starts()[row], bytes, ends[row], length);
                ends[row] += length;
            }
        }
        return new BytesVector(bytes, starts, ends, rows, null);
    }

    private static FlatVector joinArrays(DataType type, Vector[] arguments, int rows) {
        ArrayBuilder joined = (ArrayBuilder) VectorBuilder.of(type, rows);
        for (int row = 0; row < rows; row++) {
            for (Vector argument : arguments) {
                ArrayVector part = argument.asArrays();
                if (!part.isNull(row))
                    joined.elements().appendRange(part.elements(), part.starts()[row], part.ends()[row]);
            }
            joined.endRow();
        }
        return joined.build();
    }

    /// Nulls are left out, and an array stands for its elements.
    private static FlatVector joinSeparated(Vector[] arguments, int rows) {
        BytesVector separators = arguments[0].asBytes();
        FlatVector[] parts = Stream.of(arguments).skip(1).map(Vector::flat).toArray(FlatVector[]::new);
        BytesBuilder out = new BytesBuilder(rows);
        for (int row = 0; row < rows; row++) {
            boolean first = true;
            for (FlatVector part : parts) {
                if (part.isNull(row)) continue;
                BytesVector texts =
                        part instanceof ArrayVector arrays ? arrays.elements().asBytes() : (BytesVector) part;
                int end = part instanceof ArrayVector arrays ? arrays.ends()[row] : row + 1;
                for (int at = part instanceof ArrayVector arrays ? arrays.starts()[row] : row; at < end; at++) {
                    if (texts.isNull(at)) continue;
                    if (!first)
                        out.write(
                                separators.bytes(),
                                separators.starts()[row],
                                separators.ends()[row]);
                    out.write(texts.bytes(), texts.starts()[at], texts.ends()[at]);
                    first = false;
                }
            }
            out.endRow();
        }
        return out.build().withValidity(separators.validity());
    }
}
