package dev.firesteel.function.sketch;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.aggregate.Summary;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.FlatVector;
import java.util.Set;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/// HyperLogLog sketches.
///
/// @param bits 0 if the values are sketches themselves
/// @param anySize whether those may differ in size
record Hll(int bits, boolean anySize) implements Summary<Hll.State> {
    private static final int DEFAULT_BITS = 12;

    /// The first sketch decides the size.
    static final class State {
        @Nullable
        HllUnion union;
    }

    @Binder(name = "hll_sketch_agg", kind = FunctionKind.AGGREGATE)
    static Expression ofValues(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.of(DEFAULT_BITS));
        if (!Set.of(Atomic.INT, Atomic.LONG, Atomic.STRING, Atomic.BINARY).contains(call.type(0)))
            throw call.wrongType(0, "INT or BIGINT or STRING or BINARY");
        return call.aggregate(
                new Hll(Sketches.size(call, 1, 4, 21, "HLL_INVALID_LG_K"), true),
                Atomic.BINARY,
                false,
                call.argument(0));
    }

    @Binder(name = "hll_union_agg", kind = FunctionKind.AGGREGATE)
    static Expression ofSketches(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.FALSE);
        return call.aggregate(
                new Hll(0, call.constant(1, Atomic.BOOLEAN).equals(Literal.TRUE)),
                Atomic.BINARY,
                false,
                call.argument(0, Atomic.BINARY));
    }

    @Binder(name = "hll_union")
    static Expression union(Invocation call) {
        return call.withDefaults(2, Literal.FALSE).overload();
    }

    @Scalar(name = "hll_union", canFail = true)
    static byte[] union(byte[] first, byte[] second, boolean anySize) {
        Hll merging = new Hll(0, anySize);
        State state = new State();
        merging.merge(state, first);
        merging.merge(state, second);
        return merging.store(state);
    }

    @Scalar(name = "hll_sketch_estimate", canFail = true)
    static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    @Override
    public State empty() {
        return new State();
    }

    @Override
    public void add(State state, FlatVector values, DataType type, int row) {
        if (bits == 0) merge(state, values.asBytes().getBytes(row));
        else if (type.isIntegral()) unionOf(state, bits).update(values.asWords().get(row));
        else unionOf(state, bits).update(values.asBytes().getBytes(row));
    }

    @Override
    public void merge(State state, byte[] stored) {
        HllSketch sketch = read(stored);
        HllUnion union = unionOf(state, sketch.getLgConfigK());
        if (!anySize && union.getLgConfigK() != sketch.getLgConfigK())
            throw Sketches.error(
                    "HLL_UNION_DIFFERENT_LG_K",
                    "The sketches differ in size. Allow that in the last argument to get the smaller.");
        union.update(sketch);
    }

    @Override
    public byte[] store(State state) {
        return unionOf(state, bits == 0 ? DEFAULT_BITS : bits)
                .getResult(TgtHllType.HLL_8)
                .toUpdatableByteArray();
    }

    @Override
    public long bytesOfOne() {
        return 1L << Math.max(bits, DEFAULT_BITS);
    }

    private static HllUnion unionOf(State state, int size) {
        if (state.union == null) state.union = new HllUnion(size);
        return state.union;
    }

    private static HllSketch read(byte[] bytes) {
        return Sketches.open("HLL_INVALID_INPUT_SKETCH_BUFFER", bytes, HllSketch::heapify);
    }
}
