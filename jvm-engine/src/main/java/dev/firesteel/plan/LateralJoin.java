package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// A join whose right side has [OuterReference]s to its left. The optimizer turns it into plain joins.
///
/// @param outer whether left rows without a match are kept
public record LateralJoin(boolean outer, Expression condition, LogicalPlan left, LogicalPlan right)
        implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return LogicalPlan.concat(left.output(), Join.padded(right.output(), outer));
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(left, right);
    }

    @Override
    public LateralJoin withChildren(List<LogicalPlan> inputs) {
        return new LateralJoin(outer, condition, inputs.getFirst(), inputs.getLast());
    }

    @Override
    public LateralJoin rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new LateralJoin(outer, use.apply(condition), left, right);
    }
}
