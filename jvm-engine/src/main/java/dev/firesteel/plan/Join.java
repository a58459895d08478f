package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The left columns, then the right ones or the mark, as the type says.
///
/// Conjuncts `a = b` and `a <=> b` with one operand from each side become hash keys. So does `coalesce(a = b, TRUE)`,
/// the null-aware match of `NOT IN`, where it is the whole condition of an `ANTI` or `MARK` join.
///
/// @param mark the column of a `MARK` join, which is never null
public record Join(
        JoinType type,
        Expression condition,
        LogicalPlan left,
        LogicalPlan right,
        @Nullable Attribute mark) implements LogicalPlan {
    public Join {
        if ((type == JoinType.MARK) != (mark != null)) throw new IllegalArgumentException(type + " with mark " + mark);
    }

    public Join(JoinType type, Expression condition, LogicalPlan left, LogicalPlan right) {
        this(type, condition, left, right, null);
    }

    static List<Attribute> padded(List<Attribute> columns, boolean withNulls) {
        return withNulls ? LogicalPlan.map(columns, column -> column.withNullable(true)) : columns;
    }

    @Override
    public List<Attribute> output() {
        List<Attribute> output = new ArrayList<>(padded(left.output(), type.padsLeft()));
        if (type.emitsRight()) output.addAll(padded(right.output(), type.padsRight()));
        if (mark != null) output.add(mark);
        return output;
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(left, right);
    }

    @Override
    public Join withChildren(List<LogicalPlan> inputs) {
        return new Join(type, condition, inputs.getFirst(), inputs.getLast(), mark);
    }

    @Override
    public Join rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Join(type, use.apply(condition), left, right, mark == null ? null : define.apply(mark));
    }
}
