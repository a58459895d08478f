package dev.firesteel.function.predicate;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/// Functions that choose among their arguments.
final class Conditionals {
    private Conditionals() {}

    /// Takes a condition and a value for each branch, and then perhaps the value for `ELSE`.
    @Binder(name = {"$case", "when", "if"})
    static Expression choose(Invocation call) {
        if (call.name().equals("if")) call.arity(3);
        List<Expression> values = new ArrayList<>();
        for (int at = 1; at < call.arity(2, Integer.MAX_VALUE).size(); at += 2) values.add(call.argument(at));
        values.add(call.size() % 2 == 1 ? call.arguments().getLast() : Literal.nullOf(Atomic.NULL));
        List<Expression> unified = call.unified(values);
        List<Case.When> branches = new ArrayList<>();
        for (int at = 0; at + 1 < call.size(); at += 2) {
            if (call.type(at) == Atomic.STRING) throw call.wrongType(at, "BOOLEAN");
            branches.add(new Case.When(call.argument(at, Atomic.BOOLEAN), unified.get(at / 2)));
        }
        return new Case(branches, unified.getLast());
    }

    @Binder(name = "coalesce")
    static Expression coalesce(Invocation call) {
        return new Coalesce(call.arity(1, Integer.MAX_VALUE).unified());
    }

    @Binder(name = {"nvl", "ifnull"})
    static Expression ifNull(Invocation call) {
        return coalesce(call.arity(2));
    }

    @Binder(name = "zeroifnull")
    static Expression zeroIfNull(Invocation call) {
        return call.arity(1).call("coalesce", call.argument(0), Literal.of(0));
    }

    @Binder(name = "nvl2")
    static Expression byPresence(Invocation call) {
        return call.arity(3).call("if", call.call("isnotnull", call.argument(0)), call.argument(1), call.argument(2));
    }

    @Binder(name = "nullif")
    static Expression nullIf(Invocation call) {
        return call.arity(2)
                .reusing(
                        call.argument(0),
                        List.of(call.argument(1)),
                        (value, others) ->
                                Case.of(call.call("=", value, others.getFirst()), Literal.nullOf(value.type()), value));
    }

    @Binder(name = "nullifzero")
    static Expression nullIfZero(Invocation call) {
        return call.arity(1).call("nullif", call.argument(0), Literal.of(0));
    }

    @Binder(name = "nanvl")
    static Expression ifNaN(Invocation call) {
        boolean floats =
                call.arity(2).type(0) == Atomic.FLOAT && (call.type(1) == Atomic.FLOAT || call.type(1) == Atomic.NULL);
        DataType type = floats ? Atomic.FLOAT : Atomic.DOUBLE;
        return call.reusing(
                call.argument(0, type),
                List.of(call.argument(1, type)),
                (value, others) -> Case.of(call.call("isnan", value), others.getFirst(), value));
    }

    @Binder(name = {"greatest", "least"})
    static Expression extreme(Invocation call) {
        DataType type = Atomic.NULL;
        for (Expression argument : call.arity(2, Integer.MAX_VALUE).arguments()) {
            type = Coercion.widerTypeWithoutStrings(type, argument.type(), call.settings());
            if (type == null) throw call.mismatch("DATA_DIFF_TYPES", "its values have no common type");
        }
        call.requireOrdered(type);
        List<Expression> values = call.unified();
        return call.kernel(
                new Extreme(call.name().equals("greatest") ? 1 : -1),
                type,
                values.stream().allMatch(Expression::nullable),
                values);
    }

    /// The greatest argument that is not null or, with a `sign` of -1, the least.
    private record Extreme(int sign) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            FlatVector best = arguments[0].flat();
            for (int index = 1; index < arguments.length; index++) {
                FlatVector next = arguments[index].flat();
                Ordering.RowComparator order = Ordering.comparator(call.type(), next, best);
                int[] picks = new int[rows];
                for (int row = 0; row < rows; row++) {
                    boolean better = !next.isNull(row) && (best.isNull(row) || sign * order.compare(row, row) > 0);
                    picks[row] = better ? rows + row : row;
                }
                VectorBuilder both = VectorBuilder.of(call.type(), 2 * rows);
                both.appendRange(best, 0, rows);
                both.appendRange(next, 0, rows);
                best = both.build().gather(picks, rows);
            }
            return best;
        }

        @Override
        public boolean strict() {
            return false;
        }
    }
}
