package dev.firesteel.planner;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.row.ProjectStep;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A pipeline, and the columns of its rows.
record Flow(Pipeline pipeline, List<Attribute> columns) {
    Flow then(int node, Step step) {
        return new Flow(pipeline.then(node, step), columns);
    }

    Flow then(int node, Step step, List<Attribute> results) {
        return new Flow(pipeline.then(node, step), results);
    }

    Flow thenForEachMorsel(int node, Step step, List<Attribute> results) {
        return new Flow(pipeline.thenForEachMorsel(node, step), results);
    }

    /// The same rows, whose columns go by other names.
    Flow named(List<Attribute> others) {
        return new Flow(pipeline, others);
    }

    Flow keeping(List<Attribute> wanted) {
        return wanted.equals(columns) ? this : then(Pipeline.NO_NODE, ProjectStep.of(wanted, columns), wanted);
    }

    List<DataType> types() {
        return Expression.types(columns);
    }

    /// Gives values columns of their own, for operators that only read columns.
    static final class Extras {
        private final Map<Expression, Attribute> added = new LinkedHashMap<>();

        Attribute of(Expression value) {
            return value instanceof Attribute column
                    ? column
                    : added.computeIfAbsent(value, _ -> Attribute.fresh("value", value));
        }

        List<Attribute> of(List<? extends Expression> values) {
            return values.stream().map(this::of).toList();
        }

        List<SortKey> keys(List<SortKey> keys) {
            return SortKey.map(keys, this::of);
        }

        Flow addTo(Flow flow) {
            if (added.isEmpty()) return flow;
            Step step = ProjectStep.of(LogicalPlan.concat(flow.columns, List.copyOf(added.keySet())), flow.columns);
            return flow.then(Pipeline.NO_NODE, step, LogicalPlan.concat(flow.columns, List.copyOf(added.values())));
        }
    }
}
