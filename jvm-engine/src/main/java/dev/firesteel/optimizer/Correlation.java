package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Shared;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Joins rows to a plan that reads their columns through outer references.
///
/// Conditions near the top of that plan just become the join's. What is left is computed for all outer rows at once by
/// [Unnesting].
final class Correlation {
    private final Rewrites rewrites;
    private final Parts parts;
    private final Map<Attribute, Attribute> arguments;
    private LogicalPlan left;
    private @Nullable Shared sharedLeft;

    /// @param arguments for each column that outer references name, the column of `left` that it is
    Correlation(Rewrites rewrites, Parts parts, LogicalPlan left, Map<Attribute, Attribute> arguments) {
        this.rewrites = rewrites;
        this.parts = parts;
        this.left = left;
        this.arguments = arguments;
    }

    /// The result may have more columns than the join asks for.
    LogicalPlan join(JoinType type, LogicalPlan right, Expression condition, @Nullable Attribute mark) {
        if (type.emitsRight() && condition.equals(Literal.TRUE) && hasOneRow(right)) return extend(right);
        List<Expression> conditions = new ArrayList<>(And.split(condition));
        Unnesting.Flat flat = new Unnesting(rewrites, this::domain).flatten(pull(right, conditions));
        conditions.replaceAll(this::local);
        conditions.addAll(matches(flat));
        return new Join(type, And.of(conditions), left, flat.plan(), mark);
    }

    private static boolean hasOneRow(LogicalPlan plan) {
        return switch (plan) {
            case Project project -> hasOneRow(project.child());
            case Aggregate group -> group.keys().isEmpty();
            default -> plan.equals(InlineRows.ONE_ROW);
        };
    }

    /// The left rows, each with the one row that `right` has for it.
    private LogicalPlan extend(LogicalPlan right) {
        if (right instanceof Project project) {
            List<Assignment> added = project.assignments().stream()
                    .filter(each -> !each.isKept())
                    .map(each -> new Assignment(each.column(), local(each.value())))
                    .toList();
            return Project.adding(added, extend(project.child()));
        }
        if (!(right instanceof Aggregate group)) return left;
        Unnesting unnesting = new Unnesting(rewrites, this::domain);
        return unnesting.aggregateForEach(
                group, flat -> new Join(JoinType.LEFT, And.of(matches(flat)), left, flat.plan()));
    }

    private List<Expression> matches(Unnesting.Flat flat) {
        List<Expression> matches = new ArrayList<>();
        flat.bound().forEach((outer, inner) -> matches.add(rewrites.same(requireNonNull(arguments.get(outer)), inner)));
        return matches;
    }

    private Expression local(Expression expression) {
        return expression.transformUp(node ->
                node instanceof OuterReference(Attribute column) ? arguments.getOrDefault(column, column) : node);
    }

    /// Takes correlated conditions out of a plan for as long as only filters, projections and inner joins are above
    /// them.
    private LogicalPlan pull(LogicalPlan plan, List<Expression> pulled) {
        return switch (plan) {
            case Filter filter
            when filter.condition().deterministic() -> {
                LogicalPlan input = pull(filter.child(), pulled);
                yield Rewrites.filter(withoutCorrelated(filter.condition(), pulled), input);
            }
            case Join join
            when join.type() == JoinType.INNER ->
                new Join(
                        JoinType.INNER,
                        And.of(withoutCorrelated(join.condition(), pulled)),
                        pull(join.left(), pulled),
                        pull(join.right(), pulled));
            case Project project
            when project.expressions().stream().allMatch(Expression::deterministic) -> {
                LogicalPlan input = pull(project.child(), pulled);
                yield Project.adding(
                        project.assignments().stream()
                                .filter(each -> !each.isKept())
                                .toList(),
                        input);
            }
            default -> plan;
        };
    }

    private static List<Expression> withoutCorrelated(Expression condition, List<Expression> pulled) {
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : And.split(condition))
            (conjunct.contains(OuterReference.class::isInstance) ? pulled : kept).add(conjunct);
        return kept;
    }

    /// The distinct values that some outer columns have, in that order.
    private LogicalPlan domain(List<Attribute> outer) {
        List<Attribute> output = left.output();
        if (sharedLeft == null && Renumber.standsAlone(left, Collections.newSetFromMap(new IdentityHashMap<>()))) {
            sharedLeft = new Shared(parts.add(Renumber.copy(left)), output, left);
            left = sharedLeft;
        }
        LogicalPlan again = sharedLeft == null ? Renumber.copy(left) : parts.use(sharedLeft.id());
        List<Attribute> copies = again.output();
        return new Aggregate(
                outer.stream()
                        .map(column ->
                                Assignment.fresh(column.name(), copies.get(output.indexOf(arguments.get(column)))))
                        .toList(),
                List.of(),
                again);
    }
}
