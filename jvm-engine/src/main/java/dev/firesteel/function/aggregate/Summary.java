package dev.firesteel.function.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Binary;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An aggregate whose state is an object that can be stored as bytes, such as a sketch.
public interface Summary<S> extends Aggregator {
    S empty();

    /// Adds a value that is not null.
    void add(S state, FlatVector values, DataType type, int row);

    /// Adds what [#store] gave.
    void merge(S state, byte[] stored);

    byte[] store(S state);

    /// About how much memory one group takes.
    long bytesOfOne();

    /// A group's result, boxed as [Values] describes.
    default @Nullable Object result(S state) {
        return new Binary(store(state));
    }

    @Override
    default DataType stateType(AggregateCall call) {
        return Atomic.BINARY;
    }

    @Override
    default Accumulator open(AggregateCall call) {
        Map<Integer, S> states = new HashMap<>();
        IntFunction<S> stateOf = group -> states.computeIfAbsent(group, _ -> empty());
        return new Accumulator() {
            @Override
            public void grow(int groups) {}

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                FlatVector values = arguments[0].flat();
                DataType type = call.arguments().getFirst().type();
                for (int row = 0; row < rows; ) {
                    int group = groups[row];
                    for (S state = null; row < rows && groups[row] == group; row++) {
                        if (values.isNull(row)) continue;
                        if (state == null) state = stateOf.apply(group);
                        Summary.this.add(state, values, type, row);
                    }
                }
            }

            @Override
            public void merge(int[] groups, Vector stored, int rows) {
                for (int row = 0; row < rows; row++) {
                    if (!stored.isNull(row))
                        Summary.this.merge(
                                stateOf.apply(groups[row]), stored.asBytes().getBytes(row));
                }
            }

            @Override
            public Vector states(int groups) {
                return Values.vector(
                        Atomic.BINARY,
                        IntStream.range(0, groups)
                                .mapToObj(group ->
                                        states.containsKey(group) ? new Binary(store(stateOf.apply(group))) : null)
                                .toList());
            }

            @Override
            public Vector results(int groups) {
                return Values.vector(
                        call.type(),
                        IntStream.range(0, groups)
                                .mapToObj(group -> result(stateOf.apply(group)))
                                .toList());
            }

            @Override
            public long retainedBytes() {
                return states.size() * bytesOfOne();
            }
        };
    }
}
