package dev.firesteel.analyzer;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.ExpressionText;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import java.util.List;

/// Which expressions may stand where.
final class Placement {
    private Placement() {}

    /// Whether an expression aggregates the query's rows, as opposed to a window's.
    static boolean aggregates(Expression expression) {
        return expression.contains(node -> node instanceof AggregateCall || node instanceof Groups.Membership);
    }

    /// Refuses anything that needs more than one row.
    static Expression plain(Expression expression, String clause) {
        if (aggregates(expression) || expression.contains(node -> node instanceof Over || node instanceof Explode)) {
            throw AggregateErrors.MISPLACED.with("invalidExprSqls", text(expression), "clause", clause);
        }
        return expression;
    }

    static boolean isOrdered(DataType type) {
        return !type.contains(
                part -> part instanceof MapType || part == Atomic.VARIANT || part == Atomic.CALENDAR_INTERVAL);
    }

    /// Refuses columns that cannot be compared for equality.
    static void requireComparable(List<Attribute> columns) {
        for (Attribute column : columns) {
            ErrorClass fault = null;
            if (column.type().contains(MapType.class::isInstance)) fault = QueryErrors.SET_OF_MAPS;
            if (column.type().contains(part -> part == Atomic.VARIANT)) fault = QueryErrors.SET_OF_VARIANTS;
            if (fault != null)
                throw fault.with(
                        "colName",
                        NameErrors.quote(column.name()),
                        "dataType",
                        column.type().sql());
        }
    }

    /// An expression for a message, without the ids of its columns.
    static String text(Expression expression) {
        return '"' + ExpressionText.of(expression).replaceAll("#-?\\d+", "") + '"';
    }
}
