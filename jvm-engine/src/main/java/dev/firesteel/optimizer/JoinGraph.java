package dev.firesteel.optimizer;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// Some neighbouring inner joins, as their inputs and all their conditions.
record JoinGraph(List<LogicalPlan> inputs, List<Expression> conditions) {
    static JoinGraph of(Join join) {
        JoinGraph graph = new JoinGraph(new ArrayList<>(), new ArrayList<>());
        graph.add(join);
        return graph;
    }

    LogicalPlan inGivenOrder() {
        List<Expression> open = new ArrayList<>(conditions);
        LogicalPlan plan = inputs.getFirst();
        for (LogicalPlan input : inputs.subList(1, inputs.size())) plan = join(plan, input, List.of(), open);
        return plan;
    }

    /// Joins two plans on `keys`, and on the conditions that they suffice for, which are taken out of `open`.
    static Join join(LogicalPlan left, LogicalPlan right, List<Expression> keys, List<Expression> open) {
        Set<Attribute> columns = new HashSet<>(LogicalPlan.concat(left.output(), right.output()));
        List<Expression> ready = new ArrayList<>(keys);
        Set<Attribute> awaited = new HashSet<>();
        for (Iterator<Expression> each = open.iterator(); each.hasNext(); ) {
            Expression condition = each.next();
            boolean equality = condition instanceof Call call && call.is("=");
            // One that can fail waits for an earlier test of its columns.
            if (columns.containsAll(condition.references())
                    && (equality || !condition.canFail() || Collections.disjoint(awaited, condition.references()))) {
                ready.add(condition);
                each.remove();
            } else if (!equality) {
                awaited.addAll(condition.references());
            }
        }
        return new Join(JoinType.INNER, And.of(ready), left, right);
    }

    private void add(LogicalPlan plan) {
        if (!isInnerJoin(plan)) {
            inputs.add(plan);
            return;
        }
        plan.children().forEach(this::add);
        if (!(plan instanceof Project))
            conditions.addAll(And.split(plan.expressions().getFirst()));
    }

    private static boolean isInnerJoin(LogicalPlan plan) {
        return switch (plan) {
            case Join join -> join.type() == JoinType.INNER;
            case Project project ->
                project.assignments().stream().allMatch(Assignment::isKept) && isInnerJoin(project.child());
            case Filter filter -> Rewrites.isMovable(filter.condition()) && isInnerJoin(filter.child());
            default -> false;
        };
    }
}
