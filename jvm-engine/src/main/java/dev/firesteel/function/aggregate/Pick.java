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
import dev.firesteel.type.Atomic;
import dev.firesteel.type.Layout;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Keeps the arguments of one row of each group, and gives the first of them. The last decides which row.
///
/// @param skipsNulls whether a row whose last argument is null does not count
record Pick(Rule rule, boolean skipsNulls) implements Aggregator {
    enum Rule {
        FIRST,
        LAST,
        LEAST,
        GREATEST
    }

    @Binder(
            name = {"first", "first_value", "any_value", "last", "last_value"},
            kind = FunctionKind.AGGREGATE)
    static Expression byPosition(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.FALSE);
        boolean skips =
                call.clauses().ignoreNulls() || call.constant(1, Atomic.BOOLEAN).equals(Literal.TRUE);
        return call.aggregate(
                new Pick(call.name().startsWith("last") ? Rule.LAST : Rule.FIRST, skips),
                call.type(0),
                true,
                call.argument(0));
    }

    @Binder(
            name = {"min_by", "max_by"},
            kind = FunctionKind.AGGREGATE)
    static Expression byValue(Invocation call) {
        call.requireOrdered(call.arity(2).type(1));
        return call.aggregate(
                new Pick(call.name().equals("min_by") ? Rule.LEAST : Rule.GREATEST, true),
                call.type(0),
                true,
                call.argument(0),
                call.argument(1));
    }

    @Override
    public StructType stateType(AggregateCall call) {
        return StructType.of(Expression.types(call.arguments()));
    }

    @Override
    public boolean observesOrder() {
        return rule == Rule.FIRST || rule == Rule.LAST;
    }

    @Override
    public @Nullable Fold fold(AggregateCall call) {
        if (!observesOrder()
                || !skipsNulls
                || call.type().layout() != Layout.WORD
                || call.type().isWide()) return null;
        return rule == Rule.FIRST ? (earlier, _) -> earlier : (_, later) -> later;
    }

    @Override
    public Accumulator open(AggregateCall call) {
        return new Kept(stateType(call));
    }

    private final class Kept implements Accumulator {
        private final StructType type;

        /// Rows that were picked, and may since have been replaced. The first is null.
        private VectorBuilder rows;

        private int[] rowOf = {};
        private int groupCount;

        /// For each group, one more than its best row of the present batch.
        private int[] candidate = {};

        Kept(StructType type) {
            this.type = type;
            rows = VectorBuilder.of(type, 1);
            rows.appendNull();
        }

        @Override
        public void grow(int groups) {
            groupCount = groups;
            if (groups <= rowOf.length) return;
            rowOf = Arrays.copyOf(rowOf, Rows.grown(rowOf.length, groups));
            candidate = new int[rowOf.length];
        }

        @Override
        public void add(int[] groups, Vector[] arguments, int count) {
            merge(
                    groups,
                    new StructVector(
                            arguments,
                            count,
                            skipsNulls ? arguments[arguments.length - 1].flat().validity() : null),
                    count);
        }

        @Override
        public void merge(int[] groups, Vector states, int count) {
            StructVector offered = states.asStructs();
            Ordering.RowComparator among = comparator(offered, offered);
            int[] touched = new int[count];
            int found = 0;
            for (int row = 0; row < count; row++) {
                int group = groups[row];
                if (offered.isNull(row) || (rule == Rule.FIRST && rowOf[group] != 0)) continue;
                if (candidate[group] == 0) touched[found++] = group;
                if (candidate[group] == 0 || beats(among.compare(row, candidate[group] - 1)))
                    candidate[group] = row + 1;
            }
            Ordering.RowComparator withKept =
                    observesOrder() ? among : comparator(offered, rows.build().asStructs());
            int winners = 0;
            for (int at = 0; at < found; at++) {
                int group = touched[at];
                int row = candidate[group] - 1;
                candidate[group] = 0;
                if (rowOf[group] != 0 && !beats(withKept.compare(row, rowOf[group]))) continue;
                rowOf[group] = rows.size() + winners;
                touched[winners++] = row;
            }
            rows.appendRows(offered, touched, 0, winners);
            if (rows.size() > 2 * groupCount + 64) compact();
        }

        /// A later row is greater, where position decides.
        private Ordering.RowComparator comparator(StructVector later, StructVector earlier) {
            int key = type.fields().size() - 1;
            return observesOrder()
                    ? (_, _) -> 1
                    : Ordering.comparator(type.fieldTypes().get(key), later.fields()[key], earlier.fields()[key]);
        }

        /// Of equal keys the later row wins, as in Spark, where that can show.
        private boolean beats(int comparison) {
            return comparison == 0
                    ? type.fields().size() > 1
                    : (comparison < 0) == (rule == Rule.FIRST || rule == Rule.LEAST);
        }

        private void compact() {
            Vector current = states(groupCount);
            rows = VectorBuilder.of(type, groupCount + 1);
            rows.appendNull();
            rows.appendAll(current);
            for (int group = 0; group < groupCount; group++) rowOf[group] = rowOf[group] == 0 ? 0 : group + 1;
        }

        @Override
        public StructVector states(int groups) {
            return rows.build().gather(rowOf, groups).asStructs();
        }

        @Override
        public Vector results(int groups) {
            return states(groups).field(0);
        }

        @Override
        public long retainedBytes() {
            return rows.retainedBytes() + 8L * rowOf.length;
        }
    }
}
