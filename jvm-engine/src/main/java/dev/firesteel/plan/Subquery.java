package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/// A query used as a value. The optimizer turns every subquery into a join, but for an uncorrelated `SCALAR` one, which
/// runs first and becomes a constant.
///
/// What the query takes from the row around it is passed like arguments, so rules can treat it as any other call.
///
/// @param sought the values that `IN` looks for, one for each column of the plan and of that column's type
/// @param parameters the columns that the plan's [OuterReference]s name
/// @param arguments the value of each parameter
public record Subquery(
        Kind kind, LogicalPlan plan, List<Expression> sought, List<Attribute> parameters, List<Expression> arguments)
        implements Expression {
    public enum Kind {
        SCALAR,
        EXISTS,
        IN
    }

    public Subquery(Kind kind, LogicalPlan plan, List<Expression> sought) {
        this(kind, plan, sought, List.of(), List.of());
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
            case IN -> Stream.concat(sought.stream(), plan.output().stream()).anyMatch(Expression::nullable);
        };
    }

    @Override
    public List<Expression> children() {
        return LogicalPlan.concat(sought, arguments);
    }

    @Override
    public Subquery withChildren(List<Expression> values) {
        return new Subquery(
                kind,
                plan,
                List.copyOf(values.subList(0, sought.size())),
                parameters,
                List.copyOf(values.subList(sought.size(), values.size())));
    }

    public Subquery withPlan(LogicalPlan replacement) {
        return new Subquery(kind, replacement, sought, parameters, arguments);
    }

    public Subquery correlated(List<Attribute> columns, List<Expression> values) {
        return new Subquery(kind, plan, sought, columns, values);
    }

    /// Whether it has one value for the whole query.
    public boolean isConstant() {
        return kind == Kind.SCALAR && parameters.isEmpty();
    }
}
