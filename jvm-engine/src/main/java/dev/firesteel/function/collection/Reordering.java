package dev.firesteel.function.collection;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.random.RandomFunctions;
import dev.firesteel.function.random.XorShift;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import dev.firesteel.vector.sort.SortColumn;
import dev.firesteel.vector.sort.Sorter;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/// The functions that put an array's elements in another order.
public final class Reordering {
    private Reordering() {}

    @Binder(name = "sort_array")
    static Expression sort(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.TRUE);
        if (call.type(1) != Atomic.BOOLEAN) throw call.wrongType(1, "BOOLEAN");
        if (call.constant(1, Atomic.BOOLEAN).value() == null) return Literal.nullOf(call.type(0));
        boolean ascending = call.constant(1, Atomic.BOOLEAN).equals(Literal.TRUE);
        return sorted(call, Operands.array(call, 0), ascending, ascending);
    }

    public static Expression sorted(Invocation call, Expression array, boolean ascending, boolean nullsFirst) {
        call.requireOrdered(array.type());
        return call.kernel(
                new Sorting(List.of(new SortColumn(array.type().elementType(), ascending, nullsFirst)), -1),
                array.type(),
                array.nullable(),
                List.of(array));
    }

    /// An array of structs, or a map, sorted by its first fields.
    public static Expression sortedByFields(Invocation call, Expression entries, List<SortColumn> order) {
        return call.kernel(new Sorting(order, 0), entries.type(), entries.nullable(), List.of(entries));
    }

    @Binder(name = "shuffle")
    static Expression shuffle(Invocation call) {
        Expression array = Operands.array(call.arity(1, 2), 0);
        return call.kernel(
                new Shuffling(), array.type(), array.nullable(), List.of(array, RandomFunctions.seed(call, 1)));
    }

    /// All the arrays of a batch are sorted at once, by their row first.
    ///
    /// @param firstField where the keys begin among the elements' fields; negative if the element is the key
    private record Sorting(List<SortColumn> order, int firstField) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector arrays = arguments[0].asArrays().packed();
            Vector elements = arrays.elements();
            List<Vector> keys = new ArrayList<>(List.of(WordVector.of(
                    Arrays.stream(Lambdas.owners(arrays)).asLongStream().toArray())));
            keys.addAll(
                    firstField < 0
                            ? List.of(elements)
                            : List.of(elements.asStructs().fields()).subList(firstField, order.size()));
            List<SortColumn> columns = Stream.concat(Stream.of(SortColumn.ascending(Atomic.LONG)), order.stream())
                    .toList();
            return arrays.withElements(
                    elements.take(Sorter.sort(columns, keys.toArray(Vector[]::new), elements.size()), elements.size())
                            .flat());
        }
    }

    private record Shuffling() implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            Random random = new XorShift(new CallSite(call, ZoneOffset.UTC, true, partition));
            return (arguments, _) -> {
                ArrayVector arrays = arguments[0].asArrays().packed();
                int[] owners = Lambdas.owners(arrays);
                int[] order = new int[owners.length];
                for (int at = 0; at < order.length; at++) {
                    int other = random.nextInt(arrays.starts()[owners[at]], at + 1);
                    order[at] = order[other];
                    order[other] = at;
                }
                return arrays.withElements(
                        arrays.elements().take(order, order.length).flat());
            };
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public boolean deterministic() {
            return false;
        }
    }
}
