package dev.firesteel.plan;

import dev.firesteel.expression.Expression;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/// A query used as a value. It may hold [OuterReference]s to the row around it.
///
/// The optimizer turns every subquery into a join, but for an uncorrelated `SCALAR` one, which runs first and becomes
/// a constant.
///
/// @param children the values that `IN` looks for, one for each column of the plan and of that column's type
public record Subquery(Kind kind, LogicalPlan plan, List<Expression> children) implements Expression {
    public enum Kind {
        SCALAR,
        EXISTS,
        IN
    }

    public Subquery {
        children = List.copyOf(children);
    }

    @Override
    public DataType type() {
        return kind == Kind.SCALAR ? plan.output().getFirst().type() : Atomic.BOOLEAN;
    }

    @Override
    public boolean nullable() {
        return switch (kind) {
            case SCALAR -> true;
            case EXISTS -> false;
            case IN -> Stream.concat(children.stream(), plan.output().stream()).anyMatch(Expression::nullable);
        };
    }

    @Override
    public Subquery withChildren(List<Expression> values) {
        return new Subquery(kind, plan, values);
    }

    public Subquery withPlan(LogicalPlan replacement) {
        return new Subquery(kind, replacement, children);
    }
}
