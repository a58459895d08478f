package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.DataType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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

    /// The outer columns that a plan reads. Those on the right of its own lateral joins belong to these joins.
    public static Set<Attribute> columnsIn(LogicalPlan plan) {
        Set<Attribute> columns = new LinkedHashSet<>();
        for (Expression expression : plan.expressions()) {
            expression.forEach(node -> {
                if (node instanceof OuterReference(Attribute read)) columns.add(read);
            });
        }
        if (plan instanceof Shared) return columns;
        for (LogicalPlan child : plan instanceof LateralJoin join ? List.of(join.left()) : plan.children())
            columns.addAll(columnsIn(child));
        return columns;
    }
}
