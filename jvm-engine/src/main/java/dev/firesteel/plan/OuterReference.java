package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.DataType;

/// A column of a query around this one, used inside a [Subquery] or the right side of a [LateralJoin].
public record OuterReference(Attribute column) implements Expression {
    @Override
    public DataType type() {
        return column.type();
    }

    @Override
    public boolean nullable() {
        return column.nullable();
    }
}
