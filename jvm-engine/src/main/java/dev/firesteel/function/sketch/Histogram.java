package dev.firesteel.function.sketch;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.aggregate.Summary;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// `histogram_numeric`, after Ben-Haim and Tom-Tov: each value begins as a bin, and the two nearest bins are joined
/// whenever there are too many. A state maps centres to counts.
record Histogram(int bins, DataType type) implements Summary<TreeMap<Double, Double>> {
    @Binder(name = "histogram_numeric", kind = FunctionKind.AGGREGATE)
    static Expression of(Invocation call) {
        DataType type = call.arity(2).type(0);
        Expression value = type.isNumeric() || type.isDateTime() || type.isAnsiInterval()
                ? call.argument(0)
                : call.argument(0, Atomic.DOUBLE);
        if (!(call.constant(1, Atomic.INT).value() instanceof Long bins) || bins < 2)
            throw call.mismatch("VALUE_OUT_OF_RANGE", "there must be at least 2 bins");
        StructType bin = new StructType(
                List.of(new StructField("x", value.type(), true), new StructField("y", Atomic.DOUBLE, true)));
        return call.aggregate(new Histogram(bins.intValue(), value.type()), new ArrayType(bin, true), true, value);
    }

    @Override
    public TreeMap<Double, Double> empty() {
        return new TreeMap<>();
    }

    @Override
    public void add(TreeMap<Double, Double> state, FlatVector values, DataType given, int row) {
        state.merge(((Number) requireNonNull(Values.get(values, type, row))).doubleValue(), 1.0, Double::sum);
        trim(state);
    }

    @Override
    public void merge(TreeMap<Double, Double> state, byte[] stored) {
        for (ByteBuffer pairs = ByteBuffer.wrap(stored); pairs.hasRemaining(); )
            state.merge(pairs.getDouble(), pairs.getDouble(), Double::sum);
        trim(state);
    }

    private void trim(TreeMap<Double, Double> state) {
        while (state.size() > bins) {
            double nearest = state.firstKey();
            double least = Double.POSITIVE_INFINITY;
            double previous = Double.NaN;
            for (double centre : state.keySet()) {
                if (centre - previous <= least) {
                    least = centre - previous;
                    nearest = previous;
                }
                previous = centre;
            }
            double next = state.higherKey(nearest);
            double first = requireNonNull(state.remove(nearest));
            double second = requireNonNull(state.remove(next));
            state.merge(
                    nearest * (first / (first + second)) + next * (second / (first + second)),
                    first + second,
                    Double::sum);
        }
    }

    @Override
    public byte[] store(TreeMap<Double, Double> state) {
        ByteBuffer pairs = ByteBuffer.allocate(2 * Double.BYTES * state.size());
        state.forEach((centre, count) -> pairs.putDouble(centre).putDouble(count));
        return pairs.array();
    }

    @Override
    public @Nullable Object result(TreeMap<Double, Double> state) {
        return state.isEmpty()
                ? null
                : state.entrySet().stream()
                        .map(bin -> List.of(boxed(bin.getKey()), bin.getValue()))
                        .toList();
    }

    private Object boxed(double centre) {
        return type instanceof DecimalType decimal
                ? BigDecimal.valueOf(centre).setScale(decimal.scale(), RoundingMode.HALF_UP)
                : (Object) (type == Atomic.FLOAT ? (float) centre : centre);
    }

    @Override
    public long bytesOfOne() {
        return 80L * bins;
    }
}
