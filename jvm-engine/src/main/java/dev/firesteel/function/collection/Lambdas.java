package dev.firesteel.function.collection;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Lambda;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Mosaic;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Composite;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.UnboundLambda;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The higher-order functions. A lambda is run on the elements of all a batch's arrays at once.
final class Lambdas {
    private Lambdas() {}

    @Binder(name = {"transform", "filter"})
    static Expression each(Invocation call) {
        Expression array = Operands.array(call.arity(2), 0);
        boolean indexed = call.argument(1) instanceof UnboundLambda lambda
                && lambda.parameters().size() == 2;
        List<Attribute> parameters = new ArrayList<>(List.of(element(array)));
        if (indexed) parameters.add(Attribute.fresh("index", Atomic.INT, false));
        boolean filters = call.name().equals("filter");
        return over(
                call, array, parameters, filters ? condition(call, parameters) : body(call, 1, parameters), filters);
    }

    @Binder(name = {"exists", "forall"})
    static Expression quantify(Invocation call) {
        Expression array = Operands.array(call.arity(2), 0);
        List<Attribute> parameters = List.of(element(array));
        Expression truths = over(call, array, parameters, condition(call, parameters), false);
        return call.name().equals("exists")
                ? call.call("array_contains", truths, Literal.TRUE)
                : call.call("not", call.call("array_contains", truths, Literal.FALSE));
    }

    @Binder(name = "zip_with")
    static Expression zipWith(Invocation call) {
        Expression pairs = call.call("arrays_zip", Operands.array(call.arity(3), 0), Operands.array(call, 1));
        Attribute pair = element(pairs);
        return over(
                call, pairs, List.of(pair), applied(call, 2, Structs.field(pair, 0), Structs.field(pair, 1)), false);
    }

    @Binder(name = {"transform_keys", "transform_values", "map_filter"})
    static Expression overEntries(Invocation call) {
        MapType map = Operands.mapType(call.arity(2), 0);
        Expression entries = MapFunctions.entriesOf(call, call.argument(0));
        Attribute entry = element(entries);
        Expression key = Structs.field(entry, 0);
        Expression value = Structs.field(entry, 1);
        Expression body = applied(call, 1, key, value);
        if (call.name().equals("map_filter"))
            return MapFunctions.retyped(
                    call, over(call, entries, List.of(entry), requireBoolean(call, body), true), map);
        boolean keys = call.name().equals("transform_keys");
        MapType type = keys
                ? new MapType(body.type(), map.valueType(), map.valueContainsNull())
                : new MapType(map.keyType(), body.type(), body.nullable());
        Expression changed = over(
                call,
                entries,
                List.of(entry),
                Structs.of(type.elementType(), keys ? List.of(body, value) : List.of(key, body)),
                false);
        return keys ? MapFunctions.mapOf(call, changed, type, false) : MapFunctions.retyped(call, changed, type);
    }

    @Binder(name = "map_zip_with")
    static Expression zipMaps(Invocation call) {
        MapType left = Operands.mapType(call.arity(3), 0);
        MapType right = Operands.mapType(call, 1);
        DataType keyType = Coercion.widerTypeWithoutStrings(left.keyType(), right.keyType(), call.settings());
        if (keyType == null) throw call.mismatch("MAP_ZIP_WITH_DIFF_TYPES", "the keys have no common type");
        Expression first = Casts.coerce(
                call.argument(0), new MapType(keyType, left.valueType(), left.valueContainsNull()), call.settings());
        Expression second = Casts.coerce(
                call.argument(1), new MapType(keyType, right.valueType(), right.valueContainsNull()), call.settings());
        Attribute key = Attribute.fresh("key", keyType, false);
        Expression body = applied(call, 2, key, call.call("$extract", first, key), call.call("$extract", second, key));
        MapType type = new MapType(keyType, body.type(), body.nullable());
        Expression keys = call.call("array_union", call.call("map_keys", first), call.call("map_keys", second));
        return MapFunctions.retyped(
                call, over(call, keys, List.of(key), Structs.of(type.elementType(), List.of(key, body)), false), type);
    }

    @Binder(name = {"aggregate", "reduce"})
    static Expression fold(Invocation call) {
        Expression array = Operands.array(call.arity(3, 4), 0);
        DataType type = call.type(1).asNullable();
        List<Attribute> parameters = List.of(Attribute.fresh("state", type, true), element(array));
        Expression step = body(call, 2, parameters);
        if (!Structs.renamedLike(type, step, call.settings())
                .type()
                .asNullable()
                .equals(type)) throw call.wrongType(2, "a lambda that gives " + type.sql());
        List<Expression> operands = new ArrayList<>(List.of(array, call.argument(1)));
        Expression state = call.kernel(new Folding(close(parameters, step, operands)), type, true, operands);
        return call.size() == 3
                ? state
                : Case.of(
                        call.call("isnotnull", array),
                        applied(call, 3, state),
                        Literal.nullOf(applied(call, 3, state).type()));
    }

    @Binder(name = "array_sort")
    static Expression sort(Invocation call) {
        Expression array = Operands.array(call.arity(1, 2), 0);
        if (call.size() == 1) return Reordering.sorted(call, array, true, false);
        List<Attribute> parameters = List.of(element(array), element(array));
        Expression order = body(call, 1, parameters);
        if (order.type() != Atomic.INT)
            throw call.mismatch("UNEXPECTED_RETURN_TYPE", "the comparator must give an INT");
        List<Expression> operands = new ArrayList<>(List.of(array));
        return call.kernel(new Comparing(close(parameters, order, operands)), array.type(), array.nullable(), operands);
    }

    private static Attribute element(Expression array) {
        return Attribute.fresh(
                "element", array.type().elementType(), Operands.arrayType(array).containsNull());
    }

    private static Expression body(Invocation call, int index, List<Attribute> parameters) {
        return call.argument(index) instanceof UnboundLambda lambda
                ? lambda.resolver().apply(parameters)
                : call.argument(index);
    }

    /// A lambda's body with values in place of its parameters.
    private static Expression applied(Invocation call, int index, Expression... values) {
        Map<Attribute, Expression> parameters = new LinkedHashMap<>();
        for (Expression value : values) parameters.put(Attribute.fresh("parameter", value), value);
        return body(call, index, List.copyOf(parameters.keySet())).substitute(parameters);
    }

    private static Expression condition(Invocation call, List<Attribute> parameters) {
        return requireBoolean(call, body(call, 1, parameters));
    }

    private static Expression requireBoolean(Invocation call, Expression body) {
        if (body.type() != Atomic.BOOLEAN && body.type() != Atomic.NULL)
            throw call.wrongType(1, "a lambda that gives a BOOLEAN");
        return Casts.coerce(body, Atomic.BOOLEAN, call.settings());
    }

    /// Its columns get fixed ids, so that equal calls are equal.
    private static Lambda close(List<Attribute> parameters, Expression body, List<Expression> operands) {
        Lambda closed = Lambda.close(parameters, body, operands);
        return Composite.over(
                List.copyOf(closed.inputs()),
                fixed -> closed.body()
                        .substitute(IntStream.range(0, fixed.size())
                                .boxed()
                                .collect(Collectors.toMap(closed.inputs()::get, fixed::get))));
    }

    private static Expression over(
            Invocation call, Expression array, List<Attribute> parameters, Expression body, boolean filters) {
        List<Expression> operands = new ArrayList<>(List.of(array));
        Mapping kernel = new Mapping(close(parameters, body, operands), parameters.size() > 1, filters);
        return call.kernel(
                kernel,
                filters ? array.type() : new ArrayType(body.type(), body.nullable()),
                array.nullable(),
                operands);
    }

    /// The row of each element of packed arrays.
    static int[] owners(ArrayVector packed) {
        int[] owners = new int[packed.elements().size()];
        for (int row = 0; row < packed.size(); row++)
            Arrays.fill(owners, packed.starts()[row], packed.ends()[row], row);
        return owners;
    }

    /// A kernel whose arguments end with what its lambda has captured.
    private interface WithLambda extends Kernel {
        Lambda lambda();

        Vector apply(Call call, Vector[] arguments, Body body);

        /// Runs the lambda on its parameters, which belong to these rows.
        @FunctionalInterface
        interface Body {
            Vector on(int[] rows, Vector... parameters);
        }

        @Override
        default Instance open(Call call, int partition) {
            Evaluator evaluator = lambda().open(partition);
            return (arguments, size) -> apply(call, arguments, (rows, parameters) -> {
                int count = parameters[0].size();
                if (count == 0)
                    return VectorBuilder.of(lambda().body().type(), 0).build();
                Batch captured = new Batch(arguments, size)
                        .select(arguments.length - lambda().inputs().size() + parameters.length, arguments.length);
                return evaluator.evaluate(new Batch(parameters, count)
                        .append(captured.take(rows, count).columns()));
            });
        }

        @Override
        default boolean strict() {
            return false;
        }

        @Override
        default boolean canFail() {
            return lambda().body().canFail();
        }

        @Override
        default boolean deterministic() {
            return lambda().body().deterministic();
        }
    }

    private record Mapping(Lambda lambda, boolean indexed, boolean filters) implements WithLambda {
        @Override
        public Vector apply(Call call, Vector[] arguments, Body body) {
            ArrayVector arrays = arguments[0].asArrays().packed();
            int[] owners = owners(arrays);
            Vector results = indexed
                    ? body.on(
                            owners,
                            arrays.elements(),
                            WordVector.of(IntStream.range(0, owners.length)
                                    .mapToLong(at -> at - arrays.starts()[owners[at]])
                                    .toArray()))
                    : body.on(owners, arrays.elements());
            if (!filters) return arrays.withElements(results.flat());
            int[] kept = new int[owners.length];
            int count = Rows.whereTrue(results, kept);
            int[] starts = new int[arrays.size()];
            int[] ends = new int[arrays.size()];
            for (int row = 0, at = 0; row < starts.length; row++) {
                starts[row] = at;
                while (at < count && owners[kept[at]] == row) at++;
                ends[row] = at;
            }
            return new ArrayVector(
                    arrays.elements().take(kept, count).flat(), starts, ends, starts.length, arrays.validity());
        }
    }

    /// Takes the first element of all arrays, then the second of those that have one, and so on.
    private record Folding(Lambda lambda) implements WithLambda {
        @Override
        public Vector apply(Call call, Vector[] arguments, Body body) {
            ArrayVector arrays = arguments[0].asArrays();
            Mosaic results = new Mosaic(call.type(), arrays.size());
            int[] rows = Rows.fill(0, arrays.size());
            Vector states = arguments[1];
            for (int index = 0; rows.length > 0; index++) {
                int step = index;
                int[] open = rows;
                Map<Boolean, List<Integer>> goesOn = IntStream.range(0, open.length)
                        .boxed()
                        .collect(Collectors.partitioningBy(
                                at -> !arrays.isNull(open[at]) && step < arrays.length(open[at])));
                int[] done = requireNonNull(goesOn.get(false)).stream()
                        .mapToInt(Integer::intValue)
                        .toArray();
                int[] kept = requireNonNull(goesOn.get(true)).stream()
                        .mapToInt(Integer::intValue)
                        .toArray();
                results.place(states.take(done, done.length).flat(), Rows.gather(open, done, done.length));
                rows = Rows.gather(open, kept, kept.length);
                states = body.on(
                        rows,
                        states.take(kept, kept.length),
                        arrays.elements()
                                .take(
                                        Arrays.stream(rows)
                                                .map(row -> arrays.starts()[row] + step)
                                                .toArray(),
                                        rows.length));
            }
            FlatVector folded = results.build().flat();
            return folded.withValidity(Bits.and(folded.validity(), arrays.validity(), arrays.size()));
        }
    }

    /// A merge sort of all arrays at once. Each pass asks the lambda about the heads of all pairs of runs.
    private record Comparing(Lambda lambda) implements WithLambda {
        @Override
        public boolean canFail() {
            return true;
        }

        @Override
        public Vector apply(Call call, Vector[] arguments, Body body) {
            ArrayVector arrays = arguments[0].asArrays().packed();
            int[] order = Rows.fill(0, arrays.elements().size());
            for (int width = 1; ; width *= 2) {
                List<Merge> merges = new ArrayList<>();
                for (int row = 0; row < arrays.size(); row++) {
                    for (int from = arrays.starts()[row], end = arrays.ends()[row];
                            from + width < end;
                            from += 2 * width)
                        merges.add(new Merge(row, from, from + width, Math.min(end, from + 2 * width)));
                }
                if (merges.isEmpty())
                    return arrays.withElements(
                            arrays.elements().take(order, order.length).flat());
                int[] runs = order.clone();
                while (!merges.isEmpty()) {
                    Vector lefts = arrays.elements()
                            .take(
                                    merges.stream()
                                            .mapToInt(merge -> runs[merge.left])
                                            .toArray(),
                                    merges.size());
                    Vector rights = arrays.elements()
                            .take(
                                    merges.stream()
                                            .mapToInt(merge -> runs[merge.right])
                                            .toArray(),
                                    merges.size());
                    WordVector signs = body.on(
                                    merges.stream().mapToInt(merge -> merge.row).toArray(), rights, lefts)
                            .asWords();
                    for (int at = 0; at < merges.size(); at++) {
                        if (signs.isNull(at)) throw CollectionErrors.NULL_ORDER.with();
                        merges.get(at).advance(signs.get(at) < 0, runs, order);
                    }
                    merges.removeIf(merge -> merge.next == merge.end);
                }
            }
        }
    }

    private static final class Merge {
        final int row;
        final int middle;
        final int end;
        int left;
        int right;
        int next;

        Merge(int row, int from, int middle, int end) {
            this.row = row;
            this.middle = middle;
            this.end = end;
            left = from;
            right = middle;
            next = from;
        }

        void advance(boolean takesRight, int[] runs, int[] merged) {
            merged[next++] = runs[takesRight ? right++ : left++];
            while (next < end && (left == middle || right == end))
                merged[next++] = runs[left == middle ? right++ : left++];
        }
    }
}
