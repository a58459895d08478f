package dev.firesteel.optimizer;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import java.util.ArrayList;
import java.util.List;

/// Removes nodes that do nothing, and moves limits toward the tables.
final class SimplifyNodes {
    private SimplifyNodes() {}

    /// Its children have been simplified.
    static LogicalPlan apply(LogicalPlan node) {
        if (givesNoRows(node)) return InlineRows.empty(node.output());
        return switch (node) {
            case Limit limit -> limit(limit);
            case Union union -> union(union);
            case Join join when join.type() == JoinType.ANTI && isEmpty(join.right()) -> join.left();
            case Aggregate group
            when group.keys().isEmpty()
                    && group.aggregates().stream()
                            .noneMatch(each ->
                                    ((AggregateCall) each.value()).aggregator().observesOrder()) ->
                group.mapChildren(SimplifyNodes::unordered);
            default -> UseOrder.apply(node);
        };
    }

    static Limit merged(Limit outer, Limit inner) {
        long count = Math.min(
                outer.count(), inner.count() == Limit.ALL ? Limit.ALL : Math.max(0, inner.count() - outer.offset()));
        return new Limit(inner.offset() + outer.offset(), count, inner.child());
    }

    private static boolean isEmpty(LogicalPlan plan) {
        return plan instanceof InlineRows rows && rows.rows().isEmpty();
    }

    private static boolean givesNoRows(LogicalPlan node) {
        return switch (node) {
            case Limit limit -> limit.count() == 0 || isEmpty(limit.child());
            case Aggregate group -> !group.keys().isEmpty() && isEmpty(group.child());
            case Union union -> union.children().stream().allMatch(SimplifyNodes::isEmpty);
            case Join join ->
                (isEmpty(join.left()) && !join.type().padsLeft())
                        || (isEmpty(join.right())
                                && (join.type() == JoinType.INNER
                                        || join.type() == JoinType.SEMI
                                        || join.type() == JoinType.RIGHT));
            case Project _, Filter _, Sort _, Window _, Generate _, Expand _, Sample _, Hint _ ->
                isEmpty(node.children().getFirst());
            default -> false;
        };
    }

    private static LogicalPlan limit(Limit limit) {
        return switch (limit.child()) {
            case Limit inner -> apply(merged(limit, inner));
            case Project project
            when project.expressions().stream().allMatch(Expression::deterministic) ->
                project.withChildren(List.of(apply(limit.withChildren(project.children()))));
            case Window window
            when UseOrder.limited(window, limit.end()) instanceof LogicalPlan fewer ->
                limit.withChildren(List.of(fewer.mapChildren(SimplifyNodes::apply)));
            default -> limit;
        };
    }

    private static LogicalPlan union(Union union) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan child : union.children()) {
            if (child instanceof Union inner) inputs.addAll(inner.children());
            else if (!isEmpty(child)) inputs.add(child);
        }
        return union.withChildren(inputs);
    }

    /// A plan without a sort whose order nothing would see.
    private static LogicalPlan unordered(LogicalPlan plan) {
        if (plan instanceof Sort sort && sort.global()) return sort.child();
        boolean passes = (plan instanceof Project || plan instanceof Filter)
                && plan.expressions().stream().allMatch(Expression::deterministic);
        return passes ? plan.mapChildren(SimplifyNodes::unordered) : plan;
    }
}
