package dev.firesteel.analyzer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.ExpressionText;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A window call with its window, until the clause that it stands in makes a node for it.
record Over(WindowCall call, List<Expression> partitionBy, List<SortKey> orderBy) implements Expression {
    @Override
    public DataType type() {
        return call.type();
    }

    @Override
    public boolean nullable() {
        return call.nullable();
    }

    @Override
    public List<Expression> children() {
        return LogicalPlan.concat(call.children(), LogicalPlan.concat(partitionBy, SortKey.values(orderBy)));
    }

    @Override
    public Over withChildren(List<Expression> children) {
        int operands = call.children().size();
        Iterator<Expression> rest = children.listIterator(operands);
        return new Over(
                call.withChildren(children.subList(0, operands)),
                LogicalPlan.map(partitionBy, _ -> rest.next()),
                SortKey.map(orderBy, _ -> rest.next()));
    }

    @Override
    public String toString() {
        return ExpressionText.of(call.function()) + " OVER (...)";
    }

    /// Computes the window calls in `values` on top of `input`, and puts their columns in their place.
    static LogicalPlan extract(List<Expression> values, LogicalPlan input) {
        LogicalPlan plan = input;
        while (values.stream().anyMatch(value -> value.contains(Over.class::isInstance))) {
            Map<Over, Attribute> innermost = new LinkedHashMap<>();
            values.replaceAll(value -> takeInnermost(value, innermost));
            Map<List<?>, List<Over>> byWindow = new LinkedHashMap<>();
            for (Over over : innermost.keySet())
                byWindow.computeIfAbsent(List.of(over.partitionBy, over.orderBy), _ -> new ArrayList<>())
                        .add(over);
            for (List<Over> same : byWindow.values()) {
                List<Assignment> calls = same.stream()
                        .map(over -> new Assignment(requireNonNull(innermost.get(over)), over.call))
                        .toList();
                plan = new Window(same.getFirst().partitionBy, same.getFirst().orderBy, calls, plan);
            }
        }
        return plan;
    }

    private static Expression takeInnermost(Expression node, Map<Over, Attribute> taken) {
        if (node instanceof Over over
                && over.children().stream().noneMatch(child -> child.contains(Over.class::isInstance))) {
            return taken.computeIfAbsent(over, _ -> Attribute.fresh("window", over));
        }
        return node.mapChildren(child -> takeInnermost(child, taken));
    }
}
