package dev.firesteel.function.hash;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.number.Width;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Hashes rows as Spark does: each value that is not null is hashed with the hash so far as its seed.
abstract class RowHash {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    abstract long ofInt(int value, long seed);

    abstract long ofLong(long value, long seed);

    abstract long ofBytes(byte[] bytes, int from, int to, long seed);

    @Binder(name = {"hash", "xxhash64"})
    static Expression hash(Invocation call) {
        for (Expression argument : call.arity(1, Integer.MAX_VALUE).arguments()) {
            if (argument.type().contains(MapType.class::isInstance))
                throw call.mismatch("HASH_MAP_TYPE", "equal maps may hash differently");
            if (argument.type().contains(Atomic.VARIANT::equals))
                throw call.mismatch("HASH_VARIANT_TYPE", "equal variants may hash differently");
        }
        return call.kernel(
                OfArguments.INSTANCE, call.name().equals("hash") ? Atomic.INT : Atomic.LONG, false, call.arguments());
    }

    final long[] ofRows(List<DataType> types, Vector[] columns, int rows, long seed) {
        long[] hashes = new long[rows];
        Arrays.fill(hashes, seed);
        for (int column = 0; column < types.size(); column++) {
            Hasher step = hasher(types.get(column), columns[column].flat());
            for (int row = 0; row < rows; row++) hashes[row] = step.mix(row, hashes[row]);
        }
        return hashes;
    }

    private interface Hasher {
        long mix(int row, long seed);
    }

    private Hasher hasher(DataType type, FlatVector values) {
        Hasher present = switch (values) {
            case WordVector words -> wordHasher(type, words);
            case BytesVector text -> (row, seed) -> ofBytes(text.bytes(), text.starts()[row], text.ends()[row], seed);
            case ArrayVector arrays -> {
                Hasher elements = hasher(type.elementType(), arrays.elements().flat());
                yield (row, seed) -> {
                    long hash = seed;
                    for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) hash = elements.mix(at, hash);
                    return hash;
                };
            }
            case StructVector structs -> {
                // Of an interval, only the microseconds and the months count.
                IntStream order = type == Atomic.CALENDAR_INTERVAL
                        ? IntStream.of(2, 0)
                        : IntStream.range(0, structs.fields().length);
                Hasher[] fields = order.mapToObj(at -> hasher(type.fieldTypes().get(at), structs.fields()[at].flat()))
                        .toArray(Hasher[]::new);
                yield (row, seed) -> {
                    long hash = seed;
                    for (Hasher field : fields) hash = field.mix(row, hash);
                    return hash;
                };
            }
        };
        return values.mayHaveNulls() ? (row, seed) -> values.isNull(row) ? seed : present.mix(row, seed) : present;
    }

    private Hasher wordHasher(DataType type, WordVector values) {
        if (type == Atomic.FLOAT)
            return (row, seed) -> ofInt(Float.floatToIntBits((float) values.getDouble(row) + 0f), seed);
        if (type == Atomic.DOUBLE)
            return (row, seed) -> ofLong(Double.doubleToLongBits(values.getDouble(row) + 0.0), seed);
        if (type.isWide()) {
            return (row, seed) -> {
                byte[] bytes = values.getInt128(row).toBigInteger().toByteArray();
                return ofBytes(bytes, 0, bytes.length, seed);
            };
        }
        long[] words = values.words();
        boolean small = type == Atomic.BOOLEAN || type == Atomic.DATE || Width.bitsOf(type) <= Integer.SIZE;
        return small ? (row, seed) -> ofInt((int) words[row], seed) : (row, seed) -> ofLong(words[row], seed);
    }

    private enum OfArguments implements VectorKernel {
        INSTANCE;

        private static final int SEED = 42;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            RowHash hash = call.type() == Atomic.INT ? Murmur3.INSTANCE : XxHash64.INSTANCE;
            return new WordVector(hash.ofRows(Expression.types(call.children()), arguments, rows, SEED), rows, null);
        }

        @Override
        public boolean strict() {
            return false;
        }
    }
}
