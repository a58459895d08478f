package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Subquery;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Turns subqueries and lateral joins into plain joins. Only constant subqueries stay.
record Decorrelate(Rewrites rewrites, Parts parts) {

    LogicalPlan apply(LogicalPlan part) {
        return Parts.transformUp(part, this::node);
    }

    private LogicalPlan node(LogicalPlan node) {
        if (node instanceof LateralJoin join) return Rewrites.exactly(join.output(), lateral(join));
        if (node.expressions().stream().noneMatch(Decorrelate::hasSubquery)) return node;
        return Rewrites.exactly(
                node.output(),
                switch (node) {
                    case Filter filter -> filter(filter);
                    case Join join
                    when join.type() == JoinType.INNER ->
                        filter(new Filter(
                                join.condition().transformUp(this::threeValued),
                                new Join(JoinType.INNER, Literal.TRUE, join.left(), join.right())));
                    default -> {
                        List<LogicalPlan> inputs = new ArrayList<>(node.children());
                        yield node.mapExpressions(expression -> replace(
                                        new Simplify(rewrites)
                                                .apply(
                                                        node instanceof Join
                                                                ? expression.transformUp(this::threeValued)
                                                                : expression),
                                        inputs,
                                        false))
                                .withChildren(inputs);
                    }
                });
    }

    private static boolean hasSubquery(Expression expression) {
        return expression.contains(node -> node instanceof Subquery subquery && !subquery.isConstant());
    }

    private LogicalPlan filter(Filter filter) {
        Map<Boolean, List<Expression>> conjuncts = And.split(new Simplify(rewrites).apply(filter.condition())).stream()
                .collect(Collectors.partitioningBy(Decorrelate::hasSubquery));
        LogicalPlan plan = Rewrites.filter(requireNonNull(conjuncts.get(false)), filter.child());
        for (Expression conjunct : requireNonNull(conjuncts.get(true))) {
            boolean negated = conjunct instanceof Call call && call.is("not");
            Expression test = negated ? conjunct.children().getFirst() : conjunct;
            if (test instanceof Subquery subquery
                    && subquery.kind() != Subquery.Kind.SCALAR
                    && subquery.children().stream().noneMatch(Decorrelate::hasSubquery)) {
                plan = existence(plan, subquery, negated ? JoinType.ANTI : JoinType.SEMI, negated, null);
            } else {
                List<LogicalPlan> inputs = new ArrayList<>(List.of(plan));
                Expression condition = replace(conjunct, inputs, false);
                plan = new Filter(condition, inputs.getFirst());
            }
        }
        return plan;
    }

    /// Puts columns in place of subqueries, and joins them to the input that they read.
    ///
    /// As in Spark, `IN` and `NOT IN` are false here where the standard has null.
    ///
    /// @param negated whether `NOT` stands directly before it
    private Expression replace(Expression node, List<LogicalPlan> inputs, boolean negated) {

        Expression replaced =
                node.mapChildren(child -> replace(child, inputs, node instanceof Call call && call.is("not")));
        if (!(replaced instanceof Subquery subquery) || subquery.isConstant()) return replaced;
        int side = IntStream.range(0, inputs.size())
                .filter(at -> inputs.get(at).output().containsAll(subquery.references()))
                .findFirst()
                .orElseThrow();
        if (subquery.kind() == Subquery.Kind.SCALAR) {
            Correlation correlation = correlate(inputs.get(side), subquery);
            LogicalPlan plan = apply(subquery.plan());
            inputs.set(side, correlation.join(JoinType.SINGLE, plan, Literal.TRUE, null));
            return plan.output().getFirst().withNullable(true);
        }
        Attribute found = Attribute.fresh("exists", Atomic.BOOLEAN, false);
        inputs.set(side, existence(inputs.get(side), subquery, JoinType.MARK, negated, found));
        return found;
    }

    /// @param nullsMatch whether a comparison of `IN` that is null counts as a match
    private LogicalPlan existence(
            LogicalPlan input, Subquery subquery, JoinType type, boolean nullsMatch, @Nullable Attribute mark) {
        LogicalPlan plan = apply(subquery.plan());
        List<Expression> matches = new ArrayList<>();
        for (Expression value : subquery.sought()) {
            Expression equal = rewrites.call("=", value, plan.output().get(matches.size()));
            matches.add(nullsMatch && equal.nullable() ? Coalesce.of(equal, Literal.TRUE) : equal);
        }
        if (subquery.kind() == Subquery.Kind.EXISTS)
            plan = subquery.parameters().isEmpty() ? new Limit(0, 1, plan) : withoutDuplicateRemoval(plan);
        return correlate(input, subquery).join(type, plan, And.of(matches), mark);
    }

    /// Whether there are rows does not depend on their order, on a limit or on their being distinct.
    private static LogicalPlan withoutDuplicateRemoval(LogicalPlan plan) {
        return switch (plan) {
            case Project _, Sort _ -> withoutDuplicateRemoval(plan.children().getFirst());
            case Limit limit when limit.offset() == 0 && limit.count() > 0 -> withoutDuplicateRemoval(limit.child());
            case Aggregate group when !group.keys().isEmpty() -> withoutDuplicateRemoval(group.child());
            default -> plan;
        };
    }

    private Correlation correlate(LogicalPlan input, Subquery subquery) {
        Map<Attribute, Attribute> arguments = new HashMap<>();
        List<Assignment> computed = new ArrayList<>();
        for (Attribute parameter : subquery.parameters()) {
            Expression value = subquery.arguments().get(arguments.size());
            if (!(value instanceof Attribute)) computed.add(Assignment.fresh(parameter.name(), value));
            arguments.put(
                    parameter,
                    value instanceof Attribute column
                            ? column
                            : computed.getLast().column());
        }
        return new Correlation(
                rewrites, parts, computed.isEmpty() ? input : Project.adding(computed, input), arguments);
    }

    private LogicalPlan lateral(LateralJoin join) {
        Map<Attribute, Attribute> arguments = new HashMap<>();
        for (Attribute column : join.left().output()) arguments.put(column, column);
        Correlation correlation = new Correlation(rewrites, parts, join.left(), arguments);
        if (join.outer() && hasSubquery(join.condition()))
            throw CommonErrors.notImplemented("a subquery in the condition of an outer lateral join");
        if (join.outer()) return correlation.join(JoinType.LEFT, join.right(), join.condition(), null);
        return node(new Filter(join.condition(), correlation.join(JoinType.INNER, join.right(), Literal.TRUE, null)));
    }

    /// In the condition of a join, an `IN` that is tested for null is null where the standard has it so.
    private Expression threeValued(Expression node) {
        if (!(node instanceof Call test
                && (test.is("isnull") || test.is("isnotnull"))
                && test.argument(0) instanceof Subquery in
                && in.kind() == Subquery.Kind.IN)) return node;
        Expression found = Case.of(
                in,
                Literal.TRUE,
                Case.of(
                        rewrites.call("not", in.withPlan(Renumber.copy(in.plan()))),
                        Literal.FALSE,
                        Literal.nullOf(Atomic.BOOLEAN)));
        return test.withChildren(List.of(found));
    }
}
