package dev.firesteel.function.sketch;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.aggregate.Summary;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.WordVector;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;

/// Theta sketches, which can be intersected and subtracted as well as united.
///
/// @param ofSketches whether the values are sketches themselves
record Theta(int bits, boolean ofSketches) implements Summary<ThetaUnion> {
    private static final Literal DEFAULT_BITS = Literal.of(12);

    @Binder(
            name = {"theta_sketch_agg", "theta_union_agg"},
            kind = FunctionKind.AGGREGATE)
    static Expression aggregate(Invocation written) {
        Invocation call = written.withDefaults(1, DEFAULT_BITS);
        boolean ofSketches = call.name().contains("union");
        DataType type = call.type(0);
        boolean fits = type instanceof ArrayType array
                ? Set.of(Atomic.INT, Atomic.LONG).contains(array.elementType())
                : type.isFloating()
                        || Set.of(Atomic.INT, Atomic.LONG, Atomic.STRING, Atomic.BINARY)
                                .contains(type);
        if (!fits)
            throw call.wrongType(0, "INT or BIGINT or FLOAT or DOUBLE or STRING or BINARY or an ARRAY of integers");
        return call.aggregate(
                new Theta(bits(call, 1), ofSketches),
                Atomic.BINARY,
                false,
                ofSketches ? call.argument(0, Atomic.BINARY) : call.argument(0));
    }

    @Binder(name = "theta_intersection_agg", kind = FunctionKind.AGGREGATE)
    static Expression common(Invocation call) {
        return call.aggregate(
                Common.INSTANCE, Atomic.BINARY, false, call.arity(1).argument(0, Atomic.BINARY));
    }

    @Binder(name = "theta_union")
    static Expression union(Invocation written) {
        Invocation call = written.withDefaults(2, DEFAULT_BITS);
        return call.withArguments(call.argument(0), call.argument(1), Literal.of(bits(call, 2)))
                .overload();
    }

    @Scalar(name = "theta_union", canFail = true)
    static byte[] union(byte[] first, byte[] second, int bits) {
        return new Theta(bits, true).empty().union(read(first), read(second)).toByteArrayCompressed();
    }

    @Scalar(name = "theta_intersection", canFail = true)
    static byte[] intersection(byte[] first, byte[] second) {
        return Common.INSTANCE.empty().intersect(read(first), read(second)).toByteArrayCompressed();
    }

    @Scalar(name = "theta_difference", canFail = true)
    static byte[] difference(byte[] first, byte[] second) {
        return ThetaSetOperation.builder()
                .buildANotB()
                .aNotB(read(first), read(second))
                .toByteArrayCompressed();
    }

    @Scalar(name = "theta_sketch_estimate", canFail = true)
    static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    @Override
    public ThetaUnion empty() {
        return ThetaSetOperation.builder().setLogNominalEntries(bits).buildUnion();
    }

    @Override
    public void add(ThetaUnion state, FlatVector values, DataType type, int row) {
        if (ofSketches) merge(state, values.asBytes().getBytes(row));
        else if (type.isIntegral()) state.update(values.asWords().get(row));
        else if (type.isFloating()) state.update(values.asWords().getDouble(row));
        else if (!(values instanceof ArrayVector arrays))
            state.update(values.asBytes().getBytes(row));
        else if (type.elementType() == Atomic.LONG)
            state.update(words(arrays, row).toArray());
        else state.update(words(arrays, row).mapToInt(word -> (int) word).toArray());
    }

    @Override
    public void merge(ThetaUnion state, byte[] stored) {
        state.union(read(stored));
    }

    @Override
    public byte[] store(ThetaUnion state) {
        return state.getResult().toByteArrayCompressed();
    }

    @Override
    public long bytesOfOne() {
        return 16L << bits;
    }

    private static LongStream words(ArrayVector arrays, int row) {
        WordVector words = arrays.elements().asWords();
        return IntStream.range(arrays.starts()[row], arrays.ends()[row])
                .mapToLong(at -> words.isNull(at) ? 0 : words.get(at));
    }

    private static int bits(Invocation call, int index) {
        return Sketches.size(call, index, 4, 26, "THETA_INVALID_LG_NOM_ENTRIES");
    }

    private static ThetaSketch read(byte[] bytes) {
        return Sketches.open("THETA_INVALID_INPUT_SKETCH_BUFFER", bytes, ThetaSketch::heapify);
    }

    private enum Common implements Summary<ThetaIntersection> {
        INSTANCE;

        @Override
        public ThetaIntersection empty() {
            return ThetaSetOperation.builder().buildIntersection();
        }

        @Override
        public void add(ThetaIntersection state, FlatVector values, DataType type, int row) {
            merge(state, values.asBytes().getBytes(row));
        }

        @Override
        public void merge(ThetaIntersection state, byte[] stored) {
            state.intersect(read(stored));
        }

        @Override
        public byte[] store(ThetaIntersection state) {
            return (state.hasResult()
                            ? state.getResult()
                            : ThetaSetOperation.builder().buildUnion().getResult())
                    .toByteArrayCompressed();
        }

        @Override
        public long bytesOfOne() {
            return 1 << 16;
        }
    }
}
