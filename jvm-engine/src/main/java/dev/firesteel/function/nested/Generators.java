package dev.firesteel.function.nested;

import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// The functions that turn one row into many.
final class Generators {
    private Generators() {}

    @Binder(
            name = {"explode", "explode_outer", "posexplode", "posexplode_outer"},
            kind = FunctionKind.GENERATOR)
    static Expression explode(Invocation call) {
        return switch (call.arity(1).type(0)) {
            case ArrayType array ->
                generator(
                        call,
                        call.argument(0),
                        false,
                        List.of(new StructField("col", array.elementType(), array.containsNull())));
            case MapType map ->
                generator(call, call.argument(0), true, map.elementType().fields());
            default -> throw call.wrongType(0, "ARRAY or MAP");
        };
    }

    @Binder(
            name = {"inline", "inline_outer"},
            kind = FunctionKind.GENERATOR)
    static Expression inline(Invocation call) {
        if (!(call.arity(1).type(0) instanceof ArrayType(StructType struct, boolean containsNull)))
            throw call.wrongType(0, "ARRAY<STRUCT>");
        return generator(call, call.argument(0), true, (containsNull ? struct.asNullable() : struct).fields());
    }

    /// `stack(n, values...)` deals the values out over `n` rows, and fills the last with nulls.
    @Binder(name = "stack", kind = FunctionKind.GENERATOR)
    static Expression stack(Invocation call) {
        if (call.arity(2, Integer.MAX_VALUE).type(0) != Atomic.INT) throw call.wrongType(0, "INT");
        if (!(call.constant(0, Atomic.INT).value() instanceof Long rows) || rows < 1) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the number of rows must be above 0");
        }
        int width = (int) Math.ceilDiv(call.size() - 1L, rows);
        List<StructField> fields = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            DataType type = Atomic.NULL;
            for (int at = 1 + column; at < call.size(); at += width) {
                if (type == Atomic.NULL) type = call.type(at);
                if (call.type(at) != Atomic.NULL && !call.type(at).asNullable().equals(type.asNullable())) {
                    throw call.mismatch(
                            "STACK_COLUMN_DIFF_TYPES", "the values of column " + column + " differ in type");
                }
                type = Objects.requireNonNullElse(Coercion.tightestType(type, call.type(at), call.settings()), type);
            }
            fields.add(new StructField("col" + column, type, true));
        }
        Expression[] structs = new Expression[rows.intValue()];
        for (int row = 0; row < structs.length; row++) {
            List<Expression> values = new ArrayList<>();
            for (StructField field : fields) {
                int at = 1 + row * width + values.size();
                values.add(at < call.size() ? call.argument(at, field.type()) : Literal.nullOf(field.type()));
            }
            structs[row] = Structs.of(new StructType(fields), values);
        }
        return generator(call, call.call("array", structs), true, fields);
    }

    private static Explode generator(
            Invocation call, Expression collection, boolean inline, List<StructField> columns) {
        boolean withPosition = call.name().startsWith("pos");
        boolean outer = call.name().endsWith("_outer");
        List<StructField> fields = new ArrayList<>(columns);
        if (withPosition) fields.addFirst(new StructField("pos", Atomic.INT, false));
        if (outer) fields.replaceAll(field -> new StructField(field.name(), field.type(), true, field.metadata()));
        return new Explode(collection, withPosition, inline, outer, new StructType(fields));
    }
}
