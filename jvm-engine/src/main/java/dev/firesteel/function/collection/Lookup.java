package dev.firesteel.function.collection;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.nested.Extraction;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// The functions that find something in an array: its size, an element, or where one is.
enum Lookup implements VectorKernel {
    SIZE,
    CONTAINS,
    POSITION,
    OVERLAP,
    LEAST,
    GREATEST,
    ELEMENT,
    ELEMENT_OR_NULL;

    @Binder(name = {"size", "cardinality", "array_size"})
    static Expression size(Invocation call) {
        boolean map = call.arity(1).type(0) instanceof MapType && !call.name().equals("array_size");
        Expression size = SIZE.call(call, Atomic.INT, false, List.of(map ? call.argument(0) : Operands.array(call, 0)));
        return call.settings().ansi() || call.name().equals("array_size") ? size : Coalesce.of(size, Literal.of(-1));
    }

    @Binder(name = {"array_contains", "array_position"})
    static Expression search(Invocation call) {
        boolean contains = call.arity(2).name().equals("array_contains");
        if (contains && (call.type(0) == Atomic.NULL || call.type(1) == Atomic.NULL))
            throw call.mismatch("NULL_TYPE", "an untyped NULL cannot be searched or searched for");
        List<Expression> operands = Operands.withElement(call, 1);
        call.requireOrdered(operands.getLast().type());
        return contains
                ? CONTAINS.call(
                        call,
                        Atomic.BOOLEAN,
                        Operands.arrayType(operands.getFirst()).containsNull(),
                        operands)
                : POSITION.call(call, Atomic.LONG, false, operands);
    }

    @Binder(name = "arrays_overlap")
    static Expression overlap(Invocation call) {
        List<Expression> arrays = Operands.alike(call);
        return OVERLAP.call(
                call,
                Atomic.BOOLEAN,
                arrays.stream().anyMatch(array -> Operands.arrayType(array).containsNull()),
                arrays);
    }

    @Binder(name = {"array_min", "array_max"})
    static Expression extreme(Invocation call) {
        Expression array = Operands.array(call.arity(1), 0);
        call.requireOrdered(array.type());
        return (call.name().equals("array_min") ? LEAST : GREATEST)
                .call(call, array.type().elementType(), true, List.of(array));
    }

    @Binder(name = {"element_at", "try_element_at"})
    static Expression element(Invocation call) {
        if (call.arity(2).type(0) instanceof MapType) return call.call("$extract", call.argument(0), call.argument(1));
        Expression array = Operands.array(call, 0);
        if (!call.type(1).isIntegral() && call.type(1) != Atomic.NULL) throw call.wrongType(1, "INT");
        return (call.settings().ansi() && call.name().equals("element_at") ? ELEMENT : ELEMENT_OR_NULL)
                .call(call, array.type().elementType(), true, List.of(array, call.argument(1, Atomic.LONG)));
    }

    @Binder(name = "get")
    static Expression get(Invocation call) {
        if (call.arity(2).type(0) == Atomic.NULL) throw call.wrongType(0, "ARRAY");
        return call.withAnsi(false).call("$extract", Operands.array(call, 0), call.argument(1, Atomic.INT));
    }

    private Expression call(Invocation call, DataType type, boolean nullable, List<Expression> operands) {
        return call.kernel(this, type, nullable || Operands.anyNullable(operands), operands);
    }

    @Override
    public boolean canFail() {
        return this == ELEMENT || this == ELEMENT_OR_NULL;
    }

    @Override
    public Vector apply(Call call, Vector[] arguments, int rows) {
        ArrayVector arrays = arguments[0].asArrays();
        DataType type = call.argument(0).type().elementType();
        long[] validity = Pool.validity(rows, arguments);
        return switch (this) {
            case SIZE -> {
                long[] sizes = new long[rows];
                for (int row = 0; row < rows; row++) sizes[row] = arrays.length(row);
                yield new WordVector(sizes, rows, validity);
            }
            case CONTAINS, POSITION ->
                search(arrays, Ordering.comparator(type, arrays.elements(), arguments[1]), validity);
            case OVERLAP -> overlap(new Pool(type, arguments, "aa"), rows, validity);
            case LEAST, GREATEST -> {
                Ordering.RowComparator order = Ordering.comparator(type, arrays.elements(), arrays.elements());
                yield pick(arrays, type, validity, row -> extreme(arrays, row, order));
            }
            case ELEMENT, ELEMENT_OR_NULL ->
                pick(
                        arrays,
                        type,
                        validity,
                        row -> element(arrays, row, arguments[1].asWords().get(row)));
        };
    }

    private static Vector pick(
            ArrayVector arrays, DataType type, long @Nullable [] validity, IntUnaryOperator position) {
        int[] positions = new int[arrays.size()];
        Arrays.setAll(positions, row -> validity == null || Bits.get(validity, row) ? position.applyAsInt(row) : -1);
        return Extraction.pick(arrays.elements(), type, positions);
    }

    private int element(ArrayVector arrays, int row, long index) {
        if (index == 0) throw CollectionErrors.ZERO_INDEX.with();
        int length = arrays.length(row);
        if (index <= length && index >= -length)
            return (int) (index > 0 ? arrays.starts()[row] + index - 1 : arrays.ends()[row] + index);
        if (this == ELEMENT) throw CollectionErrors.NO_ELEMENT.with("arraySize", length, "indexValue", index);
        return -1;
    }

    private int extreme(ArrayVector arrays, int row, Ordering.RowComparator order) {
        int best = -1;
        for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
            if (!arrays.elements().isNull(at)
                    && (best < 0 || (this == LEAST ? order.compare(at, best) : order.compare(best, at)) < 0)) best = at;
        }
        return best;
    }

    private Vector search(ArrayVector arrays, Ordering.RowComparator order, long @Nullable [] validity) {
        WordBuilder results = new WordBuilder(arrays.size());
        for (int row = 0; row < arrays.size(); row++) {
            boolean valid = validity == null || Bits.get(validity, row);
            boolean sawNull = false;
            int end = arrays.ends()[row];
            int at = valid ? arrays.starts()[row] : end;
            for (; at < end && order.compare(at, row) != 0; at++)
                sawNull |= arrays.elements().isNull(at);
            if (!valid || (at == end && sawNull && this == CONTAINS)) results.appendNull();
            else results.append(at == end ? 0 : this == CONTAINS ? 1 : at - arrays.starts()[row] + 1);
        }
        return results.build();
    }

    private static Vector overlap(Pool pool, int rows, long @Nullable [] validity) {
        WordBuilder results = new WordBuilder(rows);
        for (int row = 0; row < rows; row++) {
            boolean found = false;
            boolean sawNull = false;
            for (int at = pool.start(0, row); at < pool.end(0, row); at++) {
                if (pool.values().isNull(at)) sawNull |= pool.start(1, row) < pool.end(1, row);
                else pool.mark(at, row);
            }
            for (int at = pool.start(1, row); at < pool.end(1, row); at++) {
                found |= pool.isMarked(at, row);
                sawNull |= pool.values().isNull(at) && pool.start(0, row) < pool.end(0, row);
            }
            if ((validity != null && !Bits.get(validity, row)) || (sawNull && !found)) results.appendNull();
            else results.append(found ? 1 : 0);
        }
        return results.build();
    }
}
