package dev.firesteel.function.nested;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// `value[key]` and `value.key`.
public final class Extraction {
    private Extraction() {}

    @Binder(name = "$extract")
    static Expression extract(Invocation call) {
        Expression base = call.argument(0);
        String name = call.argument(1) instanceof Literal(String text, DataType _) ? text : null;
        return switch (base.type()) {
            case StructType struct -> {
                if (name == null) throw NestedErrors.badFieldName();
                yield Structs.field(base, Structs.ordinalOf(struct, name, call.settings()));
            }
            case ArrayType(StructType struct, boolean containsNull)
            when name != null -> {
                int ordinal = Structs.ordinalOf(struct, name, call.settings());
                StructField field = struct.fields().get(ordinal);
                ArrayType type = new ArrayType(field.type(), containsNull || field.nullable());
                yield call.named("fields").kernel(new FieldOfEach(ordinal), type, base.nullable(), List.of(base));
            }
            case ArrayType array -> {
                Expression index = call.type(1).isIntegral()
                        ? call.argument(1)
                        : call.named("[]").argument(1, Atomic.INT);
                yield call.named("element")
                        .kernel(new Element(call.settings().ansi()), array.elementType(), true, List.of(base, index));
            }
            case MapType map -> {
                call.requireOrdered(map.keyType());
                yield call.named("map_value")
                        .kernel(
                                MapValue.INSTANCE,
                                map.valueType(),
                                true,
                                List.of(base, call.named("[]").argument(1, map.keyType())));
            }
            default -> throw NestedErrors.notNested(base.type());
        };
    }

    /// The values at some positions, and null where the position is negative. It changes `positions`.
    public static Vector pick(Vector values, DataType type, int[] positions) {
        int rows = positions.length;
        if (values.size() == 0) return ConstantVector.of(type, null, rows);
        long[] found = null;
        for (int row = 0; row < rows; row++) {
            if (positions[row] >= 0) continue;
            if (found == null) found = Bits.allSet(rows);
            Bits.clear(found, row);
            positions[row] = 0;
        }
        FlatVector picked = values.take(positions, rows).flat();
        return picked.withValidity(Bits.and(picked.validity(), found, rows));
    }

    /// Reads one field of each struct in an array.
    public record FieldOfEach(int ordinal) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector arrays = arguments[0].asArrays();
            return arrays.withElements(arrays.elements().asStructs().field(ordinal));
        }
    }

    /// The element at an index that counts from 0.
    public record Element(boolean canFail) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector arrays = arguments[0].asArrays();
            WordVector indexes = arguments[1].asWords();
            int[] positions = new int[rows];
            for (int row = 0; row < rows; row++) {
                positions[row] = -1;
                if (arrays.isNull(row) || indexes.isNull(row)) continue;
                long index = indexes.get(row);
                if (index >= 0 && index < arrays.length(row)) positions[row] = arrays.starts()[row] + (int) index;
                else if (canFail) throw NestedErrors.badIndex(index, arrays.length(row));
            }
            return pick(arrays.elements(), call.type(), positions);
        }

        @Override
        public Kernel orNull() {
            return new Element(false);
        }
    }

    private enum MapValue implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector maps = arguments[0].asArrays();
            Vector[] entries = maps.elements().asStructs().fields();
            Ordering.RowComparator order = Ordering.comparator(call.argument(1).type(), entries[0], arguments[1]);
            int[] positions = new int[rows];
            for (int row = 0; row < rows; row++) {
                int end = maps.ends()[row];
                int at = maps.isNull(row) ? end : maps.starts()[row];
                while (at < end && order.compare(at, row) != 0) at++;
                positions[row] = at < end ? at : -1;
            }
            return pick(entries[1], call.type(), positions);
        }
    }
}
