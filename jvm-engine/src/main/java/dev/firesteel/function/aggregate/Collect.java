package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import dev.firesteel.vector.group.GroupTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gathers each group's values that are not null into an array, in the order of their rows.
///
/// @param once whether a value that the group already has is left out
record Collect(boolean once) implements Aggregator {
    @Binder(
            name = {"collect_list", "array_agg", "collect_set"},
            kind = FunctionKind.AGGREGATE)
    static Expression collect(Invocation call) {
        boolean once = call.name().equals("collect_set") || call.clauses().distinct();
        if (call.arity(1).type(0).contains(MapType.class::isInstance) && once)
            throw call.mismatch("UNSUPPORTED_INPUT_TYPE", "maps cannot be compared");
        return new AggregateCall(
                call.name(),
                new Collect(once),
                call.arguments(),
                false,
                call.clauses().filter(),
                new ArrayType(call.type(0), false),
                false);
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return call.type();
    }

    @Override
    public boolean observesOrder() {
        return true;
    }

    @Override
    public Accumulator open(AggregateCall call) {
        DataType type = call.type().elementType();
        return new Accumulator() {
            private final @Nullable GroupTable pairs = once ? new GroupTable(List.of(Atomic.LONG, type)) : null;
            private final VectorBuilder values = VectorBuilder.of(type, 0);
            private int[] owners = {};

            @Override
            public void grow(int groups) {}

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                Vector offered = arguments[0];
                int[] kept = new int[rows];
                int count = 0;
                int known = pairs == null ? 0 : pairs.size();
                int[] numbers = pairs == null
                        ? Rows.range(0, rows)
                        : pairs.assign(
                                new Vector[] {
                                    WordVector.of(Arrays.stream(groups, 0, rows)
                                            .asLongStream()
                                            .toArray()),
                                    offered
                                },
                                rows);
                for (int row = 0; row < rows; row++) {
                    if (numbers[row] < known) continue;
                    known++;
                    if (!offered.isNull(row)) kept[count++] = row;
                }
                if (owners.length - values.size() < count)
                    owners = Arrays.copyOf(owners, Rows.grown(owners.length, (long) values.size() + count));
                for (int at = 0; at < count; at++) owners[values.size() + at] = groups[kept[at]];
                values.appendRows(offered, kept, 0, count);
            }

            @Override
            public void merge(int[] groups, Vector states, int rows) {
                ArrayVector arrays = states.asArrays().packed();
                int[] each = new int[arrays.elements().size()];
                for (int row = 0; row < rows; row++)
                    Arrays.fill(each, arrays.starts()[row], arrays.ends()[row], groups[row]);
                add(each, new Vector[] {arrays.elements()}, each.length);
            }

            @Override
            public Vector states(int groups) {
                int[] ends = new int[groups];
                int[] order = Rows.groupBy(owners, values.size(), ends);
                int[] starts = new int[groups];
                if (groups > 0) System.arraycopy(ends, 0, starts, 1, groups - 1);
                return new ArrayVector(values.build().gather(order, values.size()), starts, ends, groups, null);
            }

            @Override
            public Vector results(int groups) {
                return states(groups);
            }

            @Override
            public long retainedBytes() {
                return values.retainedBytes() + 4L * owners.length + (pairs == null ? 0 : pairs.retainedBytes());
            }
        };
    }
}
