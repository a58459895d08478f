package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.Locale;

/// The functions that exist only over a window.
final class WindowFunctions {
    private WindowFunctions() {}

    @Binder(
            name = {"row_number", "rank", "dense_rank", "percent_rank", "cume_dist"},
            kind = FunctionKind.WINDOW)
    static Expression rank(Invocation call) {
        WindowFunction.Kind kind =
                WindowFunction.Kind.valueOf(call.arity(0).name().toUpperCase(Locale.ROOT));
        boolean share = kind == WindowFunction.Kind.PERCENT_RANK || kind == WindowFunction.Kind.CUME_DIST;
        return new WindowFunction(kind, List.of(), false, share ? Atomic.DOUBLE : Atomic.INT, false);
    }

    @Binder(name = "ntile", kind = FunctionKind.WINDOW)
    static Expression tile(Invocation call) {
        return new WindowFunction(
                WindowFunction.Kind.NTILE,
                List.of(positive(call.withDefaults(0, Literal.of(1)), 0)),
                false,
                Atomic.INT,
                false);
    }

    @Binder(
            name = {"lag", "lead"},
            kind = FunctionKind.WINDOW)
    static Expression offset(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.of(1), Literal.nullOf(Atomic.NULL));
        if (!(call.constant(1, Atomic.INT).value() instanceof Long distance))
            throw call.mismatch("UNEXPECTED_NULL", "the offset cannot be null");
        DataType type = call.type(0) == Atomic.NULL ? call.type(2) : call.type(0);
        List<Expression> operands = List.of(
                call.argument(0, type),
                Literal.of(call.name().equals("lag") ? -distance : distance),
                call.argument(2, type));
        return new WindowFunction(
                WindowFunction.Kind.OFFSET,
                operands,
                call.clauses().ignoreNulls(),
                type,
                operands.stream().anyMatch(Expression::nullable));
    }

    @Binder(name = "nth_value", kind = FunctionKind.WINDOW)
    static Expression nth(Invocation call) {
        return new WindowFunction(
                WindowFunction.Kind.NTH_VALUE,
                List.of(call.arity(2).argument(0), positive(call, 1)),
                call.clauses().ignoreNulls(),
                call.type(0),
                true);
    }

    private static Literal positive(Invocation call, int index) {
        Literal count = call.constant(index, Atomic.INT);
        if (!(count.value() instanceof Long value) || value < 1)
            throw call.mismatch("VALUE_OUT_OF_RANGE", "it counts from 1");
        return count;
    }
}
