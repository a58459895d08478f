package dev.firesteel.optimizer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/// Rewrites a correlated plan so that it gives its rows for all outer values at once, with those values as columns.
///
/// A value that is compared for equality is taken from the other operand. Any other comes from a join with the
/// distinct outer values, as in Neumann and Kemper's "Unnesting Arbitrary Queries".
///
/// @param domain gives the distinct values of some outer columns
record Unnesting(Rewrites rewrites, Function<List<Attribute>, LogicalPlan> domain) {
    /// @param bound for each outer column on which the rows depend, the column that holds it
    record Flat(LogicalPlan plan, SequencedMap<Attribute, Attribute> bound) {
        Flat with(LogicalPlan other) {
            return new Flat(other, bound);
        }

        List<Attribute> columns() {
            return List.copyOf(bound.values());
        }

        List<Assignment> keeping(List<Assignment> others) {
            return LogicalPlan.concat(
                    others, columns().stream().map(Assignment::keep).toList());
        }

        Expression local(Expression expression) {
            return expression.transformUp(node ->
                    node instanceof OuterReference(Attribute column) ? requireNonNull(bound.get(column)) : node);
        }
    }

    Flat flatten(LogicalPlan plan) {
        Set<Attribute> outer = OuterReference.columnsIn(plan);
        if (outer.isEmpty()) return new Flat(plan, new LinkedHashMap<>());
        return switch (plan) {
            case Filter filter -> filter(filter);
            case Join join -> join(join, outer);
            case Union union -> union(union, outer);
            case Limit limit -> limit(limit);
            case Aggregate group
            when group.keys().isEmpty() -> {
                Flat all = bind(new Flat(InlineRows.ONE_ROW, new LinkedHashMap<>()), outer);
                yield all.with(aggregateForEach(
                        group, flat -> new Join(JoinType.LEFT, matching(all, flat), all.plan, flat.plan)));
            }
            case Sort _, Repartition _ -> flatten(plan.children().getFirst());
            default -> {
                if (plan.children().size() != 1 || plan instanceof PythonMap)
                    throw CommonErrors.notImplemented(
                            "a column of the outer query inside recursion or a Python table function");
                yield unary(plan);
            }
        };
    }

    /// An aggregate of all rows, for each outer value. It has a row even for a value that no row has.
    ///
    /// @param leftJoin joins the groups to the outer values
    LogicalPlan aggregateForEach(Aggregate group, Function<Flat, LogicalPlan> leftJoin) {
        List<Assignment> computed = LogicalPlan.map(
                group.aggregates(),
                each -> ofNoRows(each).value() == null
                        ? each
                        : new Assignment(each.column().renewed(), each.value()));
        Flat flat = unary(new Aggregate(List.of(), computed, group.child()));
        Assignment present = new Assignment(Attribute.fresh("present", Atomic.BOOLEAN, true), Literal.TRUE);
        List<Assignment> repaired = new ArrayList<>();
        for (int at = 0; at < computed.size(); at++) {
            Assignment each = group.aggregates().get(at);
            if (each != computed.get(at))
                repaired.add(new Assignment(
                        each.column(),
                        Case.of(present.column(), computed.get(at).column().withNullable(true), ofNoRows(each))));
        }
        if (repaired.isEmpty()) return leftJoin.apply(flat);
        return Project.adding(repaired, leftJoin.apply(flat.with(Project.adding(List.of(present), flat.plan))));
    }

    private static Literal ofNoRows(Assignment aggregate) {
        return ((AggregateCall) aggregate.value()).ofNoRows();
    }

    private Flat unary(LogicalPlan plan) {
        Flat flat = bind(flatten(plan.children().getFirst()), outerColumns(plan.expressions()));
        LogicalPlan node = plan.mapExpressions(flat::local).withChildren(List.of(flat.plan));
        return switch (node) {
            case Project project ->
                flat.with(new Project(flat.keeping(separate(project.assignments(), flat)), flat.plan));
            case Aggregate group ->
                flat.with(new Aggregate(flat.keeping(separate(group.keys(), flat)), group.aggregates(), flat.plan));
            case Window window ->
                flat.with(new Window(
                        LogicalPlan.concat(flat.columns(), window.partitionBy()),
                        window.orderBy(),
                        window.calls(),
                        flat.plan));
            case Expand expand -> {
                SequencedMap<Attribute, Attribute> copies = new LinkedHashMap<>(flat.bound);
                copies.replaceAll((_, column) -> column.renewed());
                List<List<Expression>> rows =
                        LogicalPlan.map(expand.projections(), row -> LogicalPlan.concat(row, flat.columns()));
                yield new Flat(
                        new Expand(rows, LogicalPlan.concat(expand.output(), List.copyOf(copies.values())), flat.plan),
                        copies);
            }
            default -> flat.with(node);
        };
    }

    private static List<Assignment> separate(List<Assignment> assignments, Flat flat) {
        return assignments.stream()
                .filter(each -> !flat.bound.containsValue(each.column()))
                .toList();
    }

    private Flat filter(Filter filter) {
        Flat flat = flatten(filter.child());
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : And.split(filter.condition())) {
            int side = conjunct instanceof Call call && call.is("=")
                    ? (call.argument(0) instanceof OuterReference ? 0 : 1)
                    : -1;
            Expression inner = side < 0 ? conjunct : conjunct.children().get(1 - side);
            if (side >= 0
                    && conjunct.children().get(side) instanceof OuterReference(Attribute outer)
                    && !flat.bound.containsKey(outer)
                    && !inner.contains(OuterReference.class::isInstance)
                    && !inner.canFail()
                    && inner.deterministic()) {
                Attribute column = Attribute.fresh(outer.name(), outer.type(), false);
                flat.bound.put(outer, column);
                flat = flat.with(Project.adding(
                        List.of(new Assignment(column, inner)),
                        new Filter(rewrites.call("isnotnull", inner), flat.plan)));
            } else {
                rest.add(conjunct);
            }
        }
        Flat all = bind(flat, outerColumns(rest));
        return all.with(Rewrites.filter(LogicalPlan.map(rest, all::local), all.plan));
    }

    private Flat join(Join join, Set<Attribute> outer) {
        Flat left = flatten(join.left());
        Flat right = flatten(join.right());
        JoinType type = join.type();
        boolean leftSuffices = right.bound.isEmpty() && !type.padsLeft();
        boolean rightSuffices =
                !leftSuffices && left.bound.isEmpty() && (type == JoinType.INNER || type == JoinType.RIGHT);
        if (!rightSuffices) left = bind(left, outer);
        if (!leftSuffices) right = bind(right, outer);
        Flat kept = rightSuffices || type == JoinType.RIGHT ? right : left;
        LogicalPlan plan = new Join(
                type, And.of(kept.local(join.condition()), matching(left, right)), left.plan, right.plan, join.mark());
        if (type != JoinType.FULL) return kept.with(plan);
        Flat other = right;
        List<Assignment> merged = new ArrayList<>();
        left.bound.replaceAll((column, own) -> {
            merged.add(Assignment.fresh(
                    own.name(),
                    Coalesce.of(
                            own.withNullable(true),
                            requireNonNull(other.bound.get(column)).withNullable(true))));
            return merged.getLast().column();
        });
        return left.with(Project.adding(merged, plan));
    }

    private Expression matching(Flat left, Flat right) {
        List<Expression> matches = new ArrayList<>();
        left.bound.forEach((outer, own) -> {
            Attribute other = right.bound.get(outer);
            if (other != null) matches.add(rewrites.same(own, other));
        });
        return And.of(matches);
    }

    private Flat union(Union union, Set<Attribute> outer) {
        SequencedMap<Attribute, Attribute> bound = new LinkedHashMap<>();
        for (Attribute column : outer) bound.put(column, column.renewed().withNullable(true));
        List<LogicalPlan> inputs = LogicalPlan.map(union.children(), child -> {
            Flat flat = bind(flatten(child), outer);
            return Project.keeping(
                    LogicalPlan.concat(
                            child.output(), outer.stream().map(flat.bound::get).toList()),
                    flat.plan);
        });
        return new Flat(new Union(inputs, LogicalPlan.concat(union.output(), List.copyOf(bound.values()))), bound);
    }

    /// The rows of each outer value are numbered.
    private Flat limit(Limit limit) {
        if (limit.child() instanceof Project project)
            return flatten(project.withChildren(List.of(limit.withChildren(project.children()))));
        if (limit.child() instanceof Limit inner) return flatten(SimplifyNodes.merged(limit, inner));
        List<SortKey> order = limit.child() instanceof Sort sort ? sort.keys() : List.of();
        Flat flat = bind(flatten(limit.child()), outerColumns(SortKey.values(order)));
        Assignment number = Assignment.fresh(
                "position",
                new WindowCall(
                        rewrites.call("row_number"), true, WindowCall.Edge.UNBOUNDED, WindowCall.Edge.CURRENT_ROW));
        Expression wanted = And.of(
                rewrites.call(">", number.column(), Literal.of(limit.offset())),
                rewrites.call("<=", number.column(), Literal.of(limit.end())));
        return flat.with(new Filter(
                wanted,
                new Window(List.copyOf(flat.columns()), SortKey.map(order, flat::local), List.of(number), flat.plan)));
    }

    /// The same rows with a column for each of these outer ones.
    private Flat bind(Flat flat, Set<Attribute> outer) {
        List<Attribute> missing =
                outer.stream().filter(column -> !flat.bound.containsKey(column)).toList();
        if (missing.isEmpty()) return flat;
        LogicalPlan values = domain.apply(missing);
        for (int at = 0; at < missing.size(); at++)
            flat.bound.put(missing.get(at), values.output().get(at));
        return flat.with(new Join(JoinType.INNER, Literal.TRUE, flat.plan, values));
    }

    private static Set<Attribute> outerColumns(List<Expression> expressions) {
        return OuterReference.columnsIn(new InlineRows(List.of(expressions), List.of()));
    }
}
