package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// Each of the child's rows once for each projection, as grouping sets need. The order is not defined.
public record Expand(List<List<Expression>> projections, List<Attribute> output, LogicalPlan child)
        implements LogicalPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Expand withChildren(List<LogicalPlan> inputs) {
        return new Expand(projections, output, inputs.getFirst());
    }

    @Override
    public Expand rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Expand(
                LogicalPlan.map(projections, row -> LogicalPlan.map(row, use)), LogicalPlan.map(output, define), child);
    }
}
