package dev.firesteel.function.aggregate;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.collection.Reordering;
import dev.firesteel.function.nested.Extraction;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.sort.SortColumn;
import java.util.List;
import java.util.stream.Stream;

/// `mode` and `listagg`, as functions of a group's collected values.
final class OrderedAggregates {
    static final ErrorClass NEGATIVE_FREQUENCY = new ErrorClass(
            "NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION",
            "22003",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "A value cannot count {frequency} times.");

    private static final ErrorClass WRONG_ORDER = ErrorClass.analysis(
            "INVALID_WITHIN_GROUP_EXPRESSION.WRONG_NUM_ORDERINGS", "42K0K", "`{funcName}` takes {expected}.");

    private OrderedAggregates() {}

    static SortKey soleKey(Invocation call) {
        if (call.clauses().withinGroup().size() != 1 || call.clauses().distinct())
            throw WRONG_ORDER.with(
                    "funcName", call.name(), "expected", "WITHIN GROUP (ORDER BY one key), and no DISTINCT");
        return call.clauses().withinGroup().getFirst();
    }

    /// Of values that are equally common, it gives the first in order.
    @Binder(name = "mode", kind = FunctionKind.AGGREGATE)
    static Expression mode(Invocation call) {
        if (call.size() > 0 && !call.clauses().withinGroup().isEmpty())
            throw WRONG_ORDER.with("funcName", call.name(), "expected", "either an argument or WITHIN GROUP");
        if (call.clauses().distinct()) throw WRONG_ORDER.with("funcName", call.name(), "expected", "no DISTINCT");
        if (call.arity(0, 2).size() == 2
                && (call.type(1) != Atomic.BOOLEAN
                        || call.constant(1, Atomic.BOOLEAN).value() == null)) throw call.wrongType(1, "true or false");
        SortKey key = call.size() == 0 ? soleKey(call) : SortKey.ascending(call.argument(0));
        Expression sorted = Reordering.sorted(
                call.named("sort_array"), call.call("collect_list", key.value()), key.ascending(), true);
        return call.kernel(LongestRun.INSTANCE, key.value().type(), true, List.of(sorted));
    }

    @Binder(
            name = {"listagg", "string_agg"},
            kind = FunctionKind.AGGREGATE)
    static Expression join(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.nullOf(Atomic.NULL));
        DataType type = call.type(0) == Atomic.BINARY ? Atomic.BINARY : Atomic.STRING;
        if (call.type(1) != Atomic.NULL && (call.type(1) == Atomic.BINARY) != (type == Atomic.BINARY))
            throw call.mismatch("DATA_DIFF_TYPES", "the values and the delimiter must both be text or both be bytes");
        Expression value = call.argument(0, type);
        List<SortKey> order = call.clauses().withinGroup();
        if (call.clauses().distinct()
                && !order.stream().allMatch(key -> key.value().equals(call.argument(0))))
            throw WRONG_ORDER.with("funcName", call.name(), "expected", "with DISTINCT no order but by its argument");
        Expression values = call.call("collect_list", value);
        if (!order.isEmpty()) {
            List<Expression> fields = Stream.concat(SortKey.values(order).stream(), Stream.of(value))
                    .toList();
            Expression row = Structs.of(StructType.of(Expression.types(fields)), fields);
            Expression rows =
                    call.call("collect_list", Case.of(call.call("isnotnull", value), row, Literal.nullOf(row.type())));
            Expression sorted = Reordering.sortedByFields(
                    call,
                    rows,
                    order.stream()
                            .map(key -> new SortColumn(key.value().type(), key.ascending(), key.nullsFirst()))
                            .toList());
            values = call.kernel(new Extraction.FieldOfEach(order.size()), values.type(), false, List.of(sorted));
        }
        Expression separator =
                Coalesce.of(call.constant(1, type), new Literal(type == Atomic.BINARY ? new byte[0] : "", type));
        Expression joined = Casts.coerce(call.call("array_join", values, separator), type, call.settings());
        return Case.of(call.call(">", call.call("array_size", values), Literal.of(0)), joined, Literal.nullOf(type));
    }

    private enum LongestRun implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector groups = arguments[0].asArrays();
            Ordering.RowComparator order = Ordering.comparator(call.type(), groups.elements(), groups.elements());
            int[] best = new int[rows];
            for (int row = 0; row < rows; row++) {
                best[row] = -1;
                for (int start = groups.starts()[row], end = start, longest = 0;
                        start < groups.ends()[row];
                        start = end) {
                    while (end < groups.ends()[row] && order.compare(start, end) == 0) end++;
                    if (end - start > longest) best[row] = start;
                    longest = Math.max(longest, end - start);
                }
            }
            return Extraction.pick(groups.elements(), call.type(), best);
        }
    }
}
