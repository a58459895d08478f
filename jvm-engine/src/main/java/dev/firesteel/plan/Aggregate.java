package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// One row for each group: its keys, then its aggregates. With no keys there is always exactly one row.
///
/// @param aggregates each an `AggregateCall`
public record Aggregate(List<Assignment> keys, List<Assignment> aggregates, LogicalPlan child) implements LogicalPlan {
    public Aggregate {
        keys = List.copyOf(keys);
        aggregates = List.copyOf(aggregates);
    }

    /// The distinct rows of `child`.
    public static Aggregate distinct(LogicalPlan child) {
        return new Aggregate(child.output().stream().map(Assignment::keep).toList(), List.of(), child);
    }

    @Override
    public List<Attribute> output() {
        return LogicalPlan.concat(Assignment.columns(keys), Assignment.columns(aggregates));
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Aggregate withChildren(List<LogicalPlan> inputs) {
        return new Aggregate(keys, aggregates, inputs.getFirst());
    }

    @Override
    public Aggregate rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Aggregate(Assignment.rewrite(keys, use, define), Assignment.rewrite(aggregates, use, define), child);
    }
}
