package dev.firesteel.operator.window;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Literal;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.List;

/// Gives rows to the accumulators of one aggregate.
final class Feed {
    private final AggregateCall call;
    private final List<Evaluator> arguments;
    private final Evaluator filter;

    Feed(AggregateCall call, List<Attribute> input) {
        this.call = call;
        arguments = call.arguments().stream()
                .map(argument -> Evaluator.of(argument, input, 0))
                .toList();
        filter = Evaluator.of(call.filter(), input, 0);
    }

    Accumulator open(int groups) {
        Accumulator accumulator = call.aggregator().open(call);
        accumulator.grow(groups);
        return accumulator;
    }

    void add(Accumulator accumulator, int[] groups, Batch rows) {
        int[] passed = new int[rows.size()];
        int count = call.filter().equals(Literal.TRUE) ? rows.size() : Rows.whereTrue(filter.evaluate(rows), passed);
        Batch counted = count == rows.size() ? rows : rows.take(passed, count);
        accumulator.add(count == rows.size() ? groups : Rows.gather(groups, passed, count), arguments(counted), count);
    }

    Vector[] arguments(Batch rows) {
        return arguments.stream().map(argument -> argument.evaluate(rows)).toArray(Vector[]::new);
    }
}
