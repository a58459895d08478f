package dev.firesteel.function.cast;

import static dev.firesteel.type.Atomic.BINARY;
import static dev.firesteel.type.Atomic.BOOLEAN;
import static dev.firesteel.type.Atomic.DATE;
import static dev.firesteel.type.Atomic.FLOAT;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.STRING;
import static dev.firesteel.type.Atomic.TIMESTAMP;
import static dev.firesteel.type.Atomic.VARIANT;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Composite;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.document.VariantParts;
import dev.firesteel.function.document.Variants;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.Layout;
import dev.firesteel.type.MapType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Picks the kernel of a cast that [CastRules] allows.
///
/// @param orNull whether a value that fails gives null
/// @param display whether text is written for `show`
record Conversion(Invocation call, boolean orNull, boolean display) {
    static Conversion of(Settings settings) {
        return new Conversion(named("cast", settings), false, false);
    }

    static Conversion strict(Settings settings) {
        return new Conversion(named("cast", settings).withAnsi(true), false, false);
    }

    static Conversion orNull(Settings settings) {
        return new Conversion(named("try_cast", settings).withAnsi(true), true, false);
    }

    static Conversion forDisplay(Settings settings) {
        return new Conversion(named("to_prettystring", settings).withAnsi(true), false, true);
    }

    private static Invocation named(String name, Settings settings) {
        return new Invocation(name, List.of(), settings, Invocation.Clauses.NONE);
    }

    /// An integer that is cast is no literal any more, whose digits alone would count in decimal arithmetic.
    Expression asWritten(Expression value, DataType to) {
        return value instanceof Literal && to.isIntegral() && to == value.type()
                ? call.kernel(Trivial.SAME, to, value.nullable(), List.of(value))
                : convert(value, to);
    }

    Expression convert(Expression value, DataType to) {
        DataType from = value.type();
        if (from.equals(to)) return value;
        if (value instanceof Literal literal && literal.value() == null) return Literal.nullOf(to);
        if (keepsBits(from, to) && !(display && from == BINARY))
            return call.kernel(Trivial.SAME, to, value.nullable(), List.of(value));
        if (from == NULL || (from == DATE && (to == BOOLEAN || to.isNumeric()))) {
            return call.kernel(Trivial.NULLS, to, true, List.of(value));
        }
        if (from == VARIANT && display) return call.call("to_json", value);
        if (from == VARIANT)
            return VariantParts.extract(
                    call, value, Literal.of("$"), to, !orNull && call.settings().ansi());
        if (to == VARIANT) return Variants.of(call, value);
        Expression special = to.isDateTime() ? TimeCasts.special(call, value, to) : null;
        if (special != null) return special;
        Call cast = from.isNested() ? nested(value, to) : scalar(value, to);
        if (orNull && !Coercion.isLossless(from, to) && to != STRING) return cast.orNull();
        return CastRules.declaresNull(from, to) ? cast.asNullable() : cast;
    }

    /// Whether every value is held in the same way under both types.
    private static boolean keepsBits(DataType from, DataType to) {
        if (from.equals(to)) return true;
        if (from.isNested()) {
            if (from.getClass() != to.getClass()) return false;
            List<DataType> targets = members(to);
            return IntStream.range(0, targets.size())
                    .allMatch(at -> keepsBits(members(from).get(at), targets.get(at)));
        }
        if (from.layout() == Layout.BYTES) return to.layout() == Layout.BYTES;
        if (from == BOOLEAN) return to.isIntegral();
        if (from instanceof YearMonthType)
            return to instanceof YearMonthType target && target.end() == YearMonthType.Field.MONTH;
        if (from instanceof DayTimeType source)
            return to instanceof DayTimeType target && target.end().compareTo(source.end()) >= 0;
        if (!Coercion.isLossless(from, to)) return false;
        return to.isFloating()
                ? from.isFloating()
                : Coercion.asDecimal(from).scale() == Coercion.asDecimal(to).scale();
    }

    private static List<DataType> members(DataType nested) {
        if (nested instanceof ArrayType array) return List.of(array.elementType());
        return (nested instanceof MapType ? nested.elementType() : nested).fieldTypes();
    }

    private Call nested(Expression value, DataType to) {
        List<DataType> sources = members(value.type());
        List<DataType> targets = to == STRING ? Collections.nCopies(sources.size(), STRING) : members(to);
        List<Lambda> members = new ArrayList<>();
        for (int at = 0; at < sources.size(); at++) {
            // A key cannot be null, so under TRY_CAST a bad one makes the whole map null.
            Conversion conversion = to instanceof MapType && at == 0 ? new Conversion(call, false, display) : this;
            DataType target = targets.get(at);
            members.add(Composite.over(sources.get(at), member -> conversion.convert(member, target)));
        }
        Kernel kernel = to == STRING ? new NestedText(members, display ? "NULL" : "null") : new NestedCast(members);
        return call.kernel(kernel, to, value.nullable(), List.of(value));
    }

    private Call scalar(Expression value, DataType to) {
        return call.method("$" + methodOf(value.type(), to), to, value);
    }

    private String methodOf(DataType from, DataType to) {
        if (from == BOOLEAN && to.isNumeric()) return "integer_to_" + family(to);
        if (to instanceof DecimalType && Coercion.isLossless(from, to)) return "widen_decimal";
        if (from == TIMESTAMP && to == LONG) return "timestamp_to_long";
        if (to == FLOAT && (from.isNumeric() || from == STRING)) return family(from) + "_to_float";
        return family(from) + "_to_" + family(to);
    }

    /// The types of one family share their cast methods.
    private static String family(DataType type) {
        if (type.isIntegral()) return "integer";
        if (type.isFloating()) return "double";
        if (type instanceof DecimalType) return "decimal";
        return type.isAnsiInterval() ? "ansi_interval" : type.simpleName();
    }

    private enum Trivial implements VectorKernel {
        SAME,
        NULLS;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return this == SAME ? arguments[0] : ConstantVector.of(call.type(), null, rows);
        }
    }
}
