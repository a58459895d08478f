package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import org.jspecify.annotations.Nullable;

/// What an [AggregateCall] computes. Like a [Kernel], it is a record or an enum.
public interface Aggregator {
    /// The type of a group's partial state, which is what gets exchanged and spilled.
    DataType stateType(AggregateCall call);

    /// Empty state, for use by one thread. The caller deals with `DISTINCT` and `FILTER`.
    Accumulator open(AggregateCall call);

    /// The same aggregate as an operator on words of the result's type, if it is one. Windows are quicker with it.
    default @Nullable Fold fold(AggregateCall call) {
        return null;
    }

    /// Whether the order of the rows can change the result, beyond rounding.
    default boolean observesOrder() {
        return false;
    }
}
