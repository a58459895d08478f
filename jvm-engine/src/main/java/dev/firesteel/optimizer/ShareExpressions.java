package dev.firesteel.optimizer;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Computes once what a projection or an aggregate would compute several times for every row.
final class ShareExpressions {
    private ShareExpressions() {}

    static LogicalPlan apply(LogicalPlan part) {
        return Parts.transformUp(part, ShareExpressions::node);
    }

    private static LogicalPlan node(LogicalPlan node) {
        if (!(node instanceof Project || node instanceof Aggregate)) return node;
        Set<Expression> seen = new HashSet<>();
        Map<Expression, Attribute> repeated = new LinkedHashMap<>();
        for (Expression expression : node.expressions()) find(expression, seen, repeated);
        if (repeated.isEmpty()) return node;
        List<Assignment> shared = repeated.entrySet().stream()
                .map(each -> new Assignment(each.getValue(), each.getKey()))
                .toList();
        return node.mapExpressions(expression -> replace(expression, repeated))
                .withChildren(
                        List.of(node(Project.adding(shared, node.children().getFirst()))));
    }

    /// Looks only at what is computed for every row: a branch may fail on the rows of others.
    private static void find(Expression node, Set<Expression> seen, Map<Expression, Attribute> repeated) {
        if (node instanceof Attribute || node instanceof Literal) return;
        if (Evaluator.computes(node)
                && !seen.add(node)
                && Rewrites.isMovable(node)
                && !node.references().isEmpty()) {
            repeated.computeIfAbsent(node, _ -> Attribute.fresh("common", node));
            return;
        }
        boolean always = node instanceof Call
                || (node instanceof AggregateCall call && call.filter().equals(Literal.TRUE));
        boolean branches =
                node instanceof Case || node instanceof Coalesce || node instanceof And || node instanceof Or;
        for (Expression child :
                always ? node.children() : branches ? node.children().subList(0, 1) : List.<Expression>of())
            find(child, seen, repeated);
    }

    private static Expression replace(Expression node, Map<Expression, Attribute> repeated) {
        Attribute column = node instanceof Attribute || node instanceof Literal ? null : repeated.get(node);
        return column != null ? column : node.mapChildren(child -> replace(child, repeated));
    }
}
