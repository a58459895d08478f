package dev.firesteel.function.collection;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.UnboundLambda;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.nested.Constructors;
import dev.firesteel.function.nested.Extraction;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.sort.SortColumn;
import java.util.List;
import java.util.stream.IntStream;

/// Functions of maps. A map is an array of entries, so most are functions of arrays under another type.
public final class MapFunctions {
    private MapFunctions() {}

    @Binder(name = "map_entries")
    static Expression entries(Invocation call) {
        Operands.mapType(call.arity(1), 0);
        return entriesOf(call, call.argument(0));
    }

    static Expression entriesOf(Invocation call, Expression map) {
        return retyped(call, map, new ArrayType(map.type().elementType(), false));
    }

    public static Expression retyped(Invocation call, Expression value, DataType type) {
        return call.kernel(Same.INSTANCE, type, value.nullable(), List.of(value));
    }

    @Binder(name = {"map_keys", "map_values"})
    static Expression part(Invocation call) {
        MapType map = Operands.mapType(call.arity(1), 0);
        boolean keys = call.name().equals("map_keys");
        return call.kernel(
                new Extraction.FieldOfEach(keys ? 0 : 1),
                new ArrayType(keys ? map.keyType() : map.valueType(), true),
                call.argument(0).nullable(),
                call.arguments());
    }

    @Binder(name = "map_contains_key")
    static Expression containsKey(Invocation call) {
        Expression keys = retyped(
                call,
                call.call("map_keys", call.arity(2).argument(0)),
                new ArrayType(Operands.mapType(call, 0).keyType(), false));
        return call.call("array_contains", keys, call.argument(1));
    }

    @Binder(name = "map_from_entries")
    static Expression fromEntries(Invocation call) {
        if (!(call.arity(1).type(0) instanceof ArrayType(StructType entry, boolean containsNull))
                || entry.fields().size() != 2) throw call.wrongType(0, "ARRAY of pairs");
        return mapOf(
                call,
                call.argument(0),
                new MapType(
                        entry.fieldTypes().getFirst(),
                        entry.fieldTypes().getLast(),
                        entry.fields().getLast().nullable()),
                containsNull);
    }

    static Expression mapOf(Invocation call, Expression entries, MapType type, boolean mayLackEntries) {
        if (type.keyType().contains(MapType.class::isInstance))
            throw call.mismatch("INVALID_MAP_KEY_TYPE", "a key cannot hold a map");
        return call.kernel(
                new FromEntries(call.settings().get(Keys.LAST_KEY_WINS)),
                type,
                mayLackEntries || entries.nullable(),
                List.of(entries));
    }

    @Binder(name = "map_from_arrays")
    static Expression fromArrays(Invocation call) {
        Expression keys = Operands.array(call.arity(2), 0);
        Expression values = Operands.array(call, 1);
        MapType type = new MapType(
                keys.type().elementType(),
                values.type().elementType(),
                Operands.arrayType(values).containsNull());
        return call.compose(List.of(keys, values), given -> {
                    Expression pairs = call.call("arrays_zip", given.getFirst(), given.getLast());
                    Expression sizes = call.method(
                            "$same_length",
                            Atomic.BOOLEAN,
                            call.call("array_size", given.getFirst()),
                            call.call("array_size", given.getLast()));
                    return Case.of(sizes, mapOf(call, pairs, type, false), Literal.nullOf(type));
                })
                .withNullable(keys.nullable() || values.nullable());
    }

    @Scalar(name = "$same_length", canFail = true)
    static boolean sameLength(int keys, int values) {
        if (keys != values) throw CollectionErrors.UNEQUAL_LENGTHS.with();
        return true;
    }

    @Binder(name = "map_concat")
    static Expression concat(Invocation call) {
        if (call.size() == 0) return new Literal(List.of(), new MapType(Atomic.STRING, Atomic.STRING, false));
        for (int at = 0; at < call.size(); at++) Operands.mapType(call, at);
        List<Expression> maps = call.unified();
        return mapOf(
                call,
                call.call(
                        "concat", maps.stream().map(map -> entriesOf(call, map)).toArray(Expression[]::new)),
                (MapType) maps.getFirst().type(),
                false);
    }

    /// A value in which every map has its keys in order, so that equal maps are equal arrays.
    @Binder(name = "$sort_maps")
    static Expression normalized(Invocation call) {
        Expression value = call.argument(0);
        if (!value.type().contains(MapType.class::isInstance)) return value;
        if (value.type() instanceof StructType struct) {
            List<Expression> fields = IntStream.range(0, struct.fields().size())
                    .mapToObj(at -> call.call("$sort_maps", Structs.field(value, at)))
                    .toList();
            return Case.of(call.call("isnull", value), Literal.nullOf(struct), Structs.of(struct, fields));
        }
        Expression elements = value.type() instanceof MapType ? entriesOf(call, value) : value;
        Expression inner = retyped(
                call,
                call.call(
                        "transform",
                        elements,
                        new UnboundLambda(List.of("element"), given -> call.call("$sort_maps", given.getFirst()))),
                value.type());
        return value.type() instanceof MapType map
                ? Reordering.sortedByFields(call, inner, List.of(SortColumn.ascending(map.keyType())))
                : inner;
    }

    /// The same value, under a type that has arrays of entries for maps, and so can be compared.
    @Binder(name = "$without_maps")
    static Expression withoutMaps(Invocation call) {
        return retyped(call, call.argument(0), withoutMaps(call.type(0)));
    }

    private static DataType withoutMaps(DataType type) {
        if (!type.isNested()) return type;
        return type instanceof StructType
                ? StructType.of(type.fieldTypes().stream()
                        .map(MapFunctions::withoutMaps)
                        .toList())
                : new ArrayType(withoutMaps(type.elementType()), true);
    }

    private enum Same implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return arguments[0];
        }
    }

    /// An array with a null entry gives null.
    private record FromEntries(boolean lastWins) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            ArrayVector arrays = arguments[0].asArrays();
            if (arrays.elements().mayHaveNulls()) {
                arrays = arrays.packed();
                int[] owners = Lambdas.owners(arrays);
                long[] whole = Bits.allSet(rows);
                for (int at = 0; at < owners.length; at++) {
                    if (arrays.elements().isNull(at)) Bits.clear(whole, owners[at]);
                }
                arrays = arrays.withValidity(Bits.and(arrays.validity(), whole, rows))
                        .asArrays();
            }
            return Constructors.toMaps(arrays.packed(), ((MapType) call.type()).keyType(), lastWins);
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
