package dev.firesteel.function.nested;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// `array(...)` and `map(...)`.
public final class Constructors {
    private Constructors() {}

    @Binder(name = "array")
    static Expression array(Invocation call) {
        List<Expression> elements = call.unified();
        return call.kernel(
                Interleave.INSTANCE, new ArrayType(typeOf(elements), anyNullable(elements)), false, elements);
    }

    @Binder(name = "map")
    static Expression map(Invocation call) {
        call.arity(call.size() + call.size() % 2);
        List<Expression> keys = everyOther(call, 0);
        List<Expression> values = everyOther(call, 1);
        MapType type = new MapType(typeOf(keys), typeOf(values), anyNullable(values));
        if (type.keyType().contains(part -> part instanceof MapType || part == Atomic.VARIANT)) {
            throw call.mismatch("INVALID_MAP_KEY_TYPE", "a key cannot hold a map or a variant");
        }
        List<Expression> operands = new ArrayList<>();
        for (int at = 0; at < keys.size(); at++) operands.addAll(List.of(keys.get(at), values.get(at)));
        return call.kernel(new BuildMap(call.settings().get(Keys.LAST_KEY_WINS)), type, false, operands);
    }

    private static List<Expression> everyOther(Invocation call, int first) {
        List<Expression> values = IntStream.range(0, call.size() / 2)
                .mapToObj(pair -> call.argument(2 * pair + first))
                .toList();
        if (Coercion.widerType(Expression.types(values), call.settings()) == null) {
            throw call.mismatch(
                    first == 0 ? "CREATE_MAP_KEY_DIFF_TYPES" : "CREATE_MAP_VALUE_DIFF_TYPES",
                    "its keys, and its values, need a common type");
        }
        return call.unified(values);
    }

    private static DataType typeOf(List<Expression> unified) {
        return unified.isEmpty() ? Atomic.NULL : unified.getFirst().type();
    }

    private static boolean anyNullable(List<Expression> values) {
        return values.stream().anyMatch(Expression::nullable);
    }

    /// For each row, an array of that row's values in the columns `first`, `first + step` and so on.
    private static ArrayVector interleave(DataType elementType, Vector[] columns, int first, int step, int rows) {
        int width = columns.length / step;
        int total = Rows.checkedSize((long) width * rows);
        VectorBuilder stacked = VectorBuilder.of(elementType, total);
        for (int column = first; column < columns.length; column += step) stacked.appendRange(columns[column], 0, rows);
        int[] order = new int[total];
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        for (int row = 0; row < rows; row++) {
            starts[row] = row * width;
            ends[row] = starts[row] + width;
            for (int column = 0; column < width; column++) order[row * width + column] = column * rows + row;
        }
        return new ArrayVector(stacked.build().gather(order, total), starts, ends, rows, null);
    }

    /// Arrays of (key, value) structs as maps. A null key is an error, and so is a repeated one unless the last wins.
    public static ArrayVector toMaps(ArrayVector entryArrays, DataType keyType, boolean lastWins) {
        ArrayVector arrays = entryArrays.packed();
        StructVector entries = arrays.elements().asStructs();
        FlatVector keys = entries.field(0).flat();
        Ordering.RowComparator order = Ordering.comparator(keyType, keys, keys);
        long[] hashes = Hashing.hashRows(List.of(keyType), new Vector[] {keys}, entries.size());
        // Holds places in `kept`, plus one. Those before a row's first belong to earlier rows, and count as free.
        int[] slots = new int[Integer.highestOneBit(entries.size() + 1) * 4];
        int[] kept = new int[entries.size()];
        int[] starts = new int[arrays.size()];
        int[] ends = new int[arrays.size()];
        int count = 0;
        for (int row = 0; row < arrays.size(); row++) {
            starts[row] = count;
            for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
                if (keys.isNull(at)) throw NestedErrors.nullKey();
                int slot = (int) (hashes[at] >>> 32) & (slots.length - 1);
                while (slots[slot] > starts[row] && order.compare(kept[slots[slot] - 1], at) != 0)
                    slot = (slot + 1) & (slots.length - 1);
                if (slots[slot] <= starts[row]) slots[slot] = ++count;
                else if (!lastWins) throw NestedErrors.duplicateKey(Values.get(keys, keyType, at));
                kept[slots[slot] - 1] = at;
            }
            ends[row] = count;
        }
        return count == entries.size()
                ? arrays
                : new ArrayVector(entries.gather(kept, count), starts, ends, arrays.size(), arrays.validity());
    }

    private enum Interleave implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return interleave(call.type().elementType(), arguments, 0, 1, rows);
        }

        @Override
        public boolean strict() {
            return false;
        }
    }

    private record BuildMap(boolean lastWins) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            MapType type = (MapType) call.type();
            ArrayVector keys = interleave(type.keyType(), arguments, 0, 2, rows);
            Vector[] entries = {
                keys.elements(),
                interleave(type.valueType(), arguments, 1, 2, rows).elements()
            };
            return toMaps(
                    keys.withElements(new StructVector(entries, entries[0].size(), null)), type.keyType(), lastWins);
        }

        @Override
        public boolean strict() {
            return false;
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
