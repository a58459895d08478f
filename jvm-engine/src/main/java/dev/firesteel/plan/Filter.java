package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// The rows for which the condition is true.
public record Filter(Expression condition, LogicalPlan child) implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return child.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Filter withChildren(List<LogicalPlan> inputs) {
        return new Filter(condition, inputs.getFirst());
    }

    @Override
    public Filter rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Filter(use.apply(condition), child);
    }
}
