package dev.firesteel.operator.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Aggregator;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Literal;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Vector;
import java.util.List;

/// An aggregate whose argument is its own partial state, so that rows can be reduced before they are repeated.
public record FromStates(AggregateCall original) implements Aggregator {
    public static AggregateCall of(AggregateCall call, Attribute state) {
        return new AggregateCall(
                call.name(), new FromStates(call), List.of(state), false, Literal.TRUE, call.type(), call.nullable());
    }

    @Override
    public DataType stateType(AggregateCall call) {
        return original.aggregator().stateType(original);
    }

    @Override
    public Accumulator open(AggregateCall call) {
        Accumulator inner = original.aggregator().open(original);
        return new Accumulator() {
            @Override
            public void grow(int groupCount) {
                inner.grow(groupCount);
            }

            @Override
            public void add(int[] groups, Vector[] arguments, int rows) {
                inner.merge(groups, arguments[0], rows);
            }

            @Override
            public void merge(int[] groups, Vector states, int rows) {
                inner.merge(groups, states, rows);
            }

            @Override
            public Vector states(int groupCount) {
                return inner.states(groupCount);
            }

            @Override
            public Vector results(int groupCount) {
                return inner.results(groupCount);
            }

            @Override
            public long retainedBytes() {
                return inner.retainedBytes();
            }
        };
    }
}
