package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// A result column and what it holds. A column that is only passed on is assigned to itself.
public record Assignment(Attribute column, Expression value) {
    public static Assignment keep(Attribute column) {
        return new Assignment(column, column);
    }

    /// A new column for `value`.
    public static Assignment fresh(String name, Expression value) {
        return new Assignment(Attribute.fresh(name, value), value);
    }

    public static List<Attribute> columns(List<Assignment> assignments) {
        List<Attribute> columns = new ArrayList<>(assignments.size());
        for (Assignment assignment : assignments) columns.add(assignment.column);
        return columns;
    }

    public static List<Expression> values(List<Assignment> assignments) {
        List<Expression> values = new ArrayList<>(assignments.size());
        for (Assignment assignment : assignments) values.add(assignment.value);
        return values;
    }

    static List<Assignment> rewrite(
            List<Assignment> assignments, UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return LogicalPlan.map(assignments, each -> {
            Expression value = use.apply(each.value);
            return new Assignment(define.apply(each.column), value);
        });
    }

    public boolean isKept() {
        return column.equals(value);
    }
}
