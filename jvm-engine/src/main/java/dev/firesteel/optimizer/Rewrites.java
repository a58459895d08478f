package dev.firesteel.optimizer;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.type.MapType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What rules need in order to build and judge expressions.
record Rewrites(Settings settings) {
    Expression call(String name, Expression... arguments) {
        return FunctionRegistry.call(settings, name, arguments);
    }

    /// A condition under which null matches null.
    Expression same(Expression left, Expression right) {
        return call(left.nullable() && right.nullable() ? "<=>" : "=", comparable(left), comparable(right));
    }

    private Expression comparable(Expression value) {
        return value.type().contains(MapType.class::isInstance) ? call("$without_maps", value) : value;
    }

    static LogicalPlan filter(Collection<Expression> conditions, LogicalPlan input) {
        Expression condition = And.of(conditions);
        return condition.equals(Literal.TRUE) ? input : new Filter(condition, input);
    }

    /// Just these columns, in this order.
    static LogicalPlan exactly(List<Attribute> columns, LogicalPlan input) {
        return input.output().equals(columns) ? input : Project.keeping(columns, input);
    }

    /// Whether an expression may be computed more often, or for other rows, than it was written for.
    static boolean isMovable(Expression expression) {
        return expression.deterministic() && !PythonCall.occursIn(expression);
    }

    /// Whether a condition cannot be true where all these columns are null.
    static boolean rejectsNulls(Expression condition, Set<Attribute> columns) {
        return switch (condition) {
            case And and -> and.children().stream().anyMatch(each -> rejectsNulls(each, columns));
            case Or or -> or.children().stream().allMatch(each -> rejectsNulls(each, columns));
            case Call call when call.is("isnotnull") || call.is("in") -> passesNull(call.argument(0), columns);
            default -> passesNull(condition, columns);
        };
    }

    private static boolean passesNull(Expression value, Set<Attribute> columns) {
        if (value instanceof Attribute column) return columns.contains(column);
        return value instanceof Call call
                && call.kernel().strict()
                && call.children().stream().anyMatch(each -> passesNull(each, columns));
    }

    static int size(Expression expression) {
        int[] nodes = {0};
        expression.forEach(_ -> nodes[0]++);
        return nodes[0];
    }

    static Map<Attribute, Expression> byPosition(List<Attribute> columns, List<? extends Expression> values) {
        Map<Attribute, Expression> map = HashMap.newHashMap(columns.size());
        for (int at = 0; at < columns.size(); at++) map.put(columns.get(at), values.get(at));
        return map;
    }

    static Map<Attribute, Expression> definitions(List<Assignment> assignments) {
        return byPosition(Assignment.columns(assignments), Assignment.values(assignments));
    }
}
