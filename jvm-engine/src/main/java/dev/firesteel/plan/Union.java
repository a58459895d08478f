package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// `UNION ALL`. The children's columns match the output by position and already have its types.
public record Union(List<LogicalPlan> children, List<Attribute> output) implements LogicalPlan {
    public Union {
        children = List.copyOf(children);
    }

    @Override
    public Union withChildren(List<LogicalPlan> inputs) {
        return new Union(inputs, output);
    }

    @Override
    public Union rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Union(children, LogicalPlan.map(output, define));
    }
}
