package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Fold;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;

/// `sum` and `avg`.
final class Sums {
    static final DecimalType WIDEST = new DecimalType(DecimalType.MAX_PRECISION, 0);

    private Sums() {}

    @Binder(
            name = {"sum", "try_sum"},
            kind = FunctionKind.AGGREGATE)
    static Expression sum(Invocation call) {
        Expression value = summable(call);
        DataType type = switch (value.type()) {
            case DecimalType decimal -> DecimalType.bounded(decimal.precision() + 10, decimal.scale());
            case DataType other -> other.isIntegral() ? Atomic.LONG : other;
        };
        if (type == Atomic.DOUBLE) return call.aggregate(OfDoubles.INSTANCE, type, true, value);
        boolean legacy = !call.settings().ansi() && !type.isAnsiInterval();
        ExactSum.Overflow overflow = call.name().equals("try_sum") || (legacy && type != Atomic.LONG)
                ? ExactSum.Overflow.NULL
                : legacy ? ExactSum.Overflow.WRAP : ExactSum.Overflow.FAIL;
        return call.aggregate(new ExactSum(overflow), type, true, value);
    }

    @Binder(
            name = {"avg", "mean", "try_avg"},
            kind = FunctionKind.AGGREGATE)
    static Expression average(Invocation call) {
        Expression value = summable(call);
        String sum = call.name().equals("try_avg") ? "try_sum" : "sum";
        Expression total = value.type() == Atomic.LONG
                ? call.named("sum").aggregate(new ExactSum(ExactSum.Overflow.FAIL), WIDEST, true, value)
                : call.call(sum, value);
        Expression count = call.call("count", value.nullable() || call.clauses().distinct() ? value : Literal.of(1));
        if (value.type() instanceof DecimalType decimal) {
            Invocation division = call.named("/").withAnsi(call.settings().ansi() && sum.equals("sum"));
            return division.method(
                    "$divide_decimals",
                    DecimalType.bounded(decimal.precision() + 4, decimal.scale() + 4),
                    total,
                    Casts.coerce(count, new DecimalType(20, 0), call.settings()));
        }
        return call.call(
                "/",
                value.type().isAnsiInterval() ? total : Casts.coerce(total, Atomic.DOUBLE, call.settings()),
                count);
    }

    private static Expression summable(Invocation call) {
        DataType type = call.arity(1).type(0);
        if (type == Atomic.TIMESTAMP) return Casts.cast(call.argument(0), Atomic.DOUBLE, call.settings());
        return type.isIntegral() || type instanceof DecimalType || type.isAnsiInterval()
                ? call.argument(0)
                : call.argument(0, Atomic.DOUBLE);
    }

    private enum OfDoubles implements Aggregator, Fold {
        INSTANCE;

        @Override
        public Fold fold(AggregateCall call) {
            return this;
        }

        @Override
        public long combine(long earlier, long later) {
            return Double.doubleToRawLongBits(Double.longBitsToDouble(earlier) + Double.longBitsToDouble(later));
        }

        /// A sum starts from 0.0, so it is never -0.0.
        @Override
        public WordVector values(Vector[] arguments, int rows) {
            WordVector given = arguments[0].asWords();
            long[] words = new long[rows];
            for (int row = 0; row < rows; row++) words[row] = combine(0, given.get(row));
            return new WordVector(words, rows, given.validity());
        }

        @Override
        public boolean rounds() {
            return true;
        }

        @Override
        public DataType stateType(AggregateCall call) {
            return Atomic.DOUBLE;
        }

        @Override
        public Accumulator open(AggregateCall call) {
            return new WordAccumulator(0) {
                @Override
                void addAll(int[] groups, WordVector values, int rows) {
                    long[] added = values.words();
                    long[] sums = words;
                    if (groupCount == 1) {
                        double sum = Double.longBitsToDouble(sums[0]);
                        for (int row = 0; row < rows; row++) sum += Double.longBitsToDouble(added[row]);
                        sums[0] = Double.doubleToRawLongBits(sum);
                        return;
                    }
                    for (int row = 0; row < rows; row++) {
                        int group = groups[row];
                        sums[group] = Double.doubleToRawLongBits(
                                Double.longBitsToDouble(sums[group]) + Double.longBitsToDouble(added[row]));
                    }
                }
            };
        }
    }
}
