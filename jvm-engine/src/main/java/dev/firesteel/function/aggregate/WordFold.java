package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Fold;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.WordVector;
import java.util.Locale;

/// Folds words with one operator.
enum WordFold implements Aggregator, Fold {
    MIN(Long.MAX_VALUE),
    MAX(Long.MIN_VALUE),
    MIN_DOUBLE(Double.doubleToRawLongBits(Double.NaN)),
    MAX_DOUBLE(Double.doubleToRawLongBits(Double.NEGATIVE_INFINITY)),
    BIT_AND(-1),
    BIT_OR(0),
    BIT_XOR(0),
    PRODUCT(Double.doubleToRawLongBits(1));

    private final long neutral;

    WordFold(long neutral) {
        this.neutral = neutral;
    }

    @Binder(
            name = {"min", "max"},
            kind = FunctionKind.AGGREGATE)
    static Expression extreme(Invocation call) {
        DataType type = call.arity(1).type(0);
        call.requireOrdered(type);
        boolean least = call.name().equals("min");
        Aggregator aggregator = type.layout() != Layout.WORD || type.isWide()
                ? new Pick(least ? Pick.Rule.LEAST : Pick.Rule.GREATEST, true)
                : type.isFloating() ? (least ? MIN_DOUBLE : MAX_DOUBLE) : least ? MIN : MAX;
        return new AggregateCall(
                call.name(), aggregator, call.arguments(), false, call.clauses().filter(), type, true);
    }

    @Binder(
            name = {"bool_and", "every", "bool_or", "any", "some"},
            kind = FunctionKind.AGGREGATE)
    static Expression logical(Invocation call) {
        return call.call(
                call.name().equals("bool_and") || call.name().equals("every") ? "min" : "max",
                call.arity(1).argument(0, Atomic.BOOLEAN));
    }

    @Binder(
            name = {"bit_and", "bit_or", "bit_xor"},
            kind = FunctionKind.AGGREGATE)
    static Expression bitwise(Invocation call) {
        if (!call.arity(1).type(0).isIntegral()) throw call.wrongType(0, "INTEGRAL");
        return call.aggregate(valueOf(call.name().toUpperCase(Locale.ROOT)), call.type(0), true, call.argument(0));
    }

    @Binder(name = "product", kind = FunctionKind.AGGREGATE)
    static Expression product(Invocation call) {
        return call.aggregate(PRODUCT, Atomic.DOUBLE, true, call.arity(1).argument(0, Atomic.DOUBLE));
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return call.type();
    }

    @Override
    public Accumulator open(AggregateCall call) {
        return new WordAccumulator(neutral) {
            @Override
            void addAll(int[] groups, WordVector values, int rows) {
                long[] added = values.words();
                long[] kept = words;
                if (groupCount == 1) {
                    long total = kept[0];
                    for (int row = 0; row < rows; row++) total = combine(total, added[row]);
                    kept[0] = total;
                    return;
                }
                for (int row = 0; row < rows; row++) kept[groups[row]] = combine(kept[groups[row]], added[row]);
            }
        };
    }

    @Override
    public Fold fold(AggregateCall call) {
        return this;
    }

    @Override
    public boolean rounds() {
        return this == PRODUCT;
    }

    @Override
    public long combine(long kept, long value) {
        if (this == MIN) return Math.min(kept, value);
        if (this == MAX) return Math.max(kept, value);
        if (this == MIN_DOUBLE) return Ordering.orderedBits(value) < Ordering.orderedBits(kept) ? value : kept;
        if (this == MAX_DOUBLE) return Ordering.orderedBits(value) > Ordering.orderedBits(kept) ? value : kept;
        if (this == PRODUCT)
            return Double.doubleToRawLongBits(Double.longBitsToDouble(kept) * Double.longBitsToDouble(value));
        return this == BIT_AND ? kept & value : this == BIT_OR ? kept | value : kept ^ value;
    }
}
