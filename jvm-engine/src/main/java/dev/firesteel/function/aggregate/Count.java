package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Fold;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Counts the rows in which no argument is null.
enum Count implements Aggregator, Fold {
    INSTANCE;

    @Binder(name = "count", kind = FunctionKind.AGGREGATE)
    static Expression count(Invocation call) {
        List<Expression> arguments = call.arity(1, Integer.MAX_VALUE).arguments();
        boolean everyRow = !call.clauses().distinct()
                && arguments.stream().allMatch(each -> each instanceof Literal && !each.nullable());
        return call.aggregate(
                INSTANCE,
                Atomic.LONG,
                false,
                everyRow ? new Expression[] {Literal.of(1)} : arguments.toArray(Expression[]::new));
    }

    @Binder(name = "count_if", kind = FunctionKind.AGGREGATE)
    static Expression countIf(Invocation call) {
        return call.call(
                "count",
                Case.of(call.arity(1).argument(0, Atomic.BOOLEAN), Literal.TRUE, Literal.nullOf(Atomic.BOOLEAN)));
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return Atomic.LONG;
    }

    @Override
    public Accumulator open(AggregateCall call) {
        return new Accumulator() {
            private long[] counts = {};
            private int groupCount;

            @Override
            public void grow(int groups) {
                groupCount = groups;
                if (groups > counts.length) counts = Arrays.copyOf(counts, Rows.grown(counts.length, groups));
            }

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                long[] validity = counted(arguments, rows);
                long[] totals = counts;
                if (groupCount == 1) {
                    totals[0] += validity == null ? rows : Bits.count(validity, rows);
                } else if (validity == null) {
                    for (int row = 0; row < rows; row++) totals[groups[row]]++;
                } else {
                    for (int row = 0; row < rows; row++) totals[groups[row]] += (validity[row >>> 6] >>> row) & 1;
                }
            }

            @Override
            public void merge(int[] groups, Vector states, int rows) {
                long[] words = states.asWords().words();
                for (int row = 0; row < rows; row++) counts[groups[row]] += words[row];
            }

            @Override
            public Vector states(int groups) {
                return new WordVector(counts, groups, null);
            }

            @Override
            public Vector results(int groups) {
                return states(groups);
            }

            @Override
            public long retainedBytes() {
                return 8L * counts.length;
            }
        };
    }

    private static long @Nullable [] counted(Vector[] arguments, int rows) {
        long[] validity = null;
        for (Vector argument : arguments) {
            if (argument.mayHaveNulls())
                validity = Bits.and(validity, argument.flat().validity(), rows);
        }
        return validity;
    }

    @Override
    public Fold fold(AggregateCall call) {
        return this;
    }

    @Override
    public long combine(long earlier, long later) {
        return earlier + later;
    }

    @Override
    public WordVector values(Vector[] arguments, int rows) {
        return WordVector.sequence(1, 0, rows).withValidity(counted(arguments, rows));
    }

    @Override
    public boolean startsAtZero() {
        return true;
    }
}
