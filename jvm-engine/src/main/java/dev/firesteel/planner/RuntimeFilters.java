package dev.firesteel.planner;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.row.RuntimeFilterStep;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Carries the filters made of a join's keys down to the scans of its other side.
final class RuntimeFilters {
    private RuntimeFilters() {}

    /// The filters that may be applied to the input of a node with one child.
    static List<RuntimeFilter> below(LogicalPlan node, List<RuntimeFilter> filters) {
        if (filters.isEmpty() || !node.expressions().stream().allMatch(Expression::deterministic)) return List.of();
        return switch (node) {
            case Project project -> renamed(filters, project.output(), Assignment.values(project.assignments()));
            case Aggregate group -> renamed(filters, Assignment.columns(group.keys()), Assignment.values(group.keys()));
            case Window window -> renamed(filters, window.partitionBy(), window.partitionBy());
            default -> on(filters, node.children().getFirst().output());
        };
    }

    static List<RuntimeFilter> on(List<RuntimeFilter> filters, List<Attribute> columns) {
        return filters.stream()
                .filter(filter -> columns.contains(filter.column()))
                .toList();
    }

    /// The filters on `from[i]`, as filters on `to[i]`.
    static List<RuntimeFilter> renamed(
            List<RuntimeFilter> filters, List<? extends Expression> from, List<? extends Expression> to) {
        List<RuntimeFilter> moved = new ArrayList<>();
        for (RuntimeFilter filter : filters) {
            int at = from.indexOf(filter.column());
            Attribute column = at < 0 ? null : columnOf(to.get(at));
            if (column != null) moved.add(new RuntimeFilter(column, filter.keys()));
        }
        return moved;
    }

    /// The column whose words a value has, if there is one.
    static @Nullable Attribute columnOf(Expression value) {
        boolean widens = value instanceof Call call
                && call.is("cast")
                && call.type().isIntegral()
                && call.argument(0).type().isIntegral()
                && Coercion.isLossless(call.argument(0).type(), call.type());
        return (widens ? value.children().getFirst() : value) instanceof Attribute column ? column : null;
    }

    static Flow applied(List<RuntimeFilter> filters, Flow flow) {
        Flow result = flow;
        for (RuntimeFilter filter : filters)
            result = result.then(
                    Pipeline.NO_NODE, new RuntimeFilterStep(flow.columns().indexOf(filter.column()), filter.keys()));
        return result;
    }
}
