package dev.firesteel.operator.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.LogicalPlan;
import java.util.List;

/// What is computed for each group.
///
/// @param calls none is `DISTINCT`
/// @param states the columns between the two stages: the keys, then each call's state
public record Aggregation(
        List<Attribute> input, List<Expression> keys, List<AggregateCall> calls, List<Attribute> states) {
    /// The step from input rows to states. A key may come out more than once.
    public record Partial(Aggregation aggregation) implements Step {
        @Override
        public Operator open(TaskContext task, Operator next) {
            return new PartialAggregator(aggregation, task, next);
        }

        @Override
        public boolean observesPartitions() {
            return !LogicalPlan.concat(aggregation.keys, aggregation.calls).stream()
                    .allMatch(Expression::deterministic);
        }
    }

    /// The step from all the states of some keys to their results.
    public record Final(Aggregation aggregation) implements Step {
        @Override
        public Operator open(TaskContext task, Operator next) {
            return new FinalAggregator(aggregation, task, next, 1);
        }
    }

    Accumulator[] newAccumulators() {
        Accumulator[] accumulators = new Accumulator[calls.size()];
        for (int at = 0; at < accumulators.length; at++)
            accumulators[at] = calls.get(at).aggregator().open(calls.get(at));
        return accumulators;
    }
}
