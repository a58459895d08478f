package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import java.util.List;
import java.util.function.UnaryOperator;

/// The child's columns, then one for each call over the same partitioning and order.
///
/// @param calls each a [WindowCall]
public record Window(List<Expression> partitionBy, List<SortKey> orderBy, List<Assignment> calls, LogicalPlan child)
        implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return LogicalPlan.concat(child.output(), Assignment.columns(calls));
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Window withChildren(List<LogicalPlan> inputs) {
        return new Window(partitionBy, orderBy, calls, inputs.getFirst());
    }

    @Override
    public Window rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Window(
                LogicalPlan.map(partitionBy, use),
                SortKey.map(orderBy, use),
                Assignment.rewrite(calls, use, define),
                child);
    }
}
