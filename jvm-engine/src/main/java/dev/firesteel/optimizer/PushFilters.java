package dev.firesteel.optimizer;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Moves each condition as far toward the tables as it can go, and adds those that follow from others.
///
/// Conditions keep their order, so one that can fail stays behind the test that guards it.
record PushFilters(Rewrites rewrites) {
    /// A condition does not pass a projection that would make it larger than this.
    private static final int MAX_NODES = 200;

    LogicalPlan apply(LogicalPlan part) {
        return push(part, List.of());
    }

    /// @param conditions all movable
    private LogicalPlan push(LogicalPlan plan, List<Expression> conditions) {
        if (conditions.stream().anyMatch(each -> each instanceof Literal && !each.equals(Literal.TRUE)))
            return InlineRows.empty(plan.output());
        return switch (plan) {
            case Filter filter -> filter(filter, conditions);
            case Project project -> through(project, project.assignments(), conditions);
            case Aggregate group when !group.keys().isEmpty() -> through(group, group.keys(), conditions);
            case Window window -> through(window, kept(window.partitionBy()), conditions);
            case Generate generate -> through(generate, kept(generate.child().output()), conditions);
            case Expand expand -> through(expand, unchanged(expand), conditions);
            case Sort _, Hint _, Repartition _ -> through(plan, kept(plan.output()), conditions);
            case Union union ->
                union.mapChildren(child ->
                        push(child, replaced(conditions, Rewrites.byPosition(union.output(), child.output()))));
            case Join join -> join(join, conditions);
            case Shared _ -> Rewrites.filter(conditions, plan);
            default -> Rewrites.filter(conditions, plan.mapChildren(this::apply));
        };
    }

    private LogicalPlan filter(Filter filter, List<Expression> above) {
        List<Expression> down = new ArrayList<>();
        List<Expression> stay = new ArrayList<>();
        boolean draws = false;
        for (Expression conjunct : LogicalPlan.concat(And.split(filter.condition()), above)) {
            draws |= !conjunct.deterministic();
            if (!draws) down.addAll(And.split(new Necessary(rewrites).of(conjunct)));
            (!draws && Rewrites.isMovable(conjunct) && (stay.isEmpty() || !conjunct.canFail()) ? down : stay)
                    .add(conjunct);
        }
        return Rewrites.filter(stay, push(filter.child(), List.copyOf(new LinkedHashSet<>(down))));
    }

    /// @param passing the columns about which a condition may be asked below the node
    private LogicalPlan through(LogicalPlan node, List<Assignment> passing, List<Expression> conditions) {
        if (conditions.isEmpty() || !node.expressions().stream().allMatch(Expression::deterministic))
            return Rewrites.filter(conditions, node.mapChildren(this::apply));
        Map<Attribute, Expression> definitions = Rewrites.definitions(passing);
        List<Expression> down = new ArrayList<>();
        List<Expression> stay = new ArrayList<>();
        for (Expression condition : conditions) {
            Expression below =
                    definitions.keySet().containsAll(condition.references()) ? condition.substitute(definitions) : null;
            boolean moves = below != null
                    && Rewrites.isMovable(below)
                    && (stay.isEmpty() || !below.canFail())
                    && Rewrites.size(below) <= MAX_NODES + Rewrites.size(condition);
            if (moves) {
                for (Expression each : replaced(List.of(condition), definitions))
                    down.addAll(And.split(
                            And.of(node instanceof Project ? new Necessary(rewrites).of(each) : Literal.TRUE, each)));
            } else stay.add(condition);
            if (moves || below == null) continue;
            down.addAll(And.split(new Necessary(rewrites).of(new Simplify(rewrites).apply(below))));
        }
        if (node instanceof Aggregate) {
            for (Expression condition : stay)
                down.addAll(replaced(List.of(weakened(condition, definitions.keySet())), definitions));
            down.removeIf(each -> !Rewrites.isMovable(each));
        }
        return Rewrites.filter(stay, node.mapChildren(child -> push(child, List.copyOf(new LinkedHashSet<>(down)))));
    }

    private static List<Assignment> kept(List<? extends Expression> values) {
        return values.stream()
                .filter(Attribute.class::isInstance)
                .map(column -> Assignment.keep((Attribute) column))
                .toList();
    }

    private static List<Assignment> unchanged(Expand expand) {
        return IntStream.range(0, expand.output().size())
                .filter(at -> expand.projections().stream()
                                .map(row -> row.get(at))
                                .distinct()
                                .count()
                        == 1)
                .mapToObj(at -> new Assignment(
                        expand.output().get(at), expand.projections().getFirst().get(at)))
                .toList();
    }

    private List<Expression> replaced(List<Expression> conditions, Map<Attribute, Expression> definitions) {
        return And.split(new Simplify(rewrites).apply(And.of(conditions).substitute(definitions)));
    }

    private LogicalPlan join(Join written, List<Expression> conditions) {
        Set<Attribute> left = new HashSet<>(written.left().output());
        Set<Attribute> right = new HashSet<>(written.right().output());
        JoinType type = strictest(
                written,
                conditions.stream().anyMatch(each -> Rewrites.rejectsNulls(each, left)),
                conditions.stream().anyMatch(each -> Rewrites.rejectsNulls(each, right)));
        if (type == JoinType.INNER)
            return inner(new Join(type, written.condition(), written.left(), written.right()), conditions);
        List<Expression> toLeft = new ArrayList<>();
        List<Expression> toRight = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression condition : conditions) {
            boolean free = above.isEmpty() || !condition.canFail();
            if (free && !type.padsLeft() && left.containsAll(condition.references())) toLeft.add(condition);
            else if (free && type == JoinType.RIGHT && right.containsAll(condition.references()))
                toRight.add(condition);
            else above.add(condition);
        }
        // What holds for the kept side's keys may be asked of the other side's.
        List<Expression> own = And.split(written.condition());
        List<Expression> known = LogicalPlan.concat(own, LogicalPlan.concat(toLeft, toRight));
        List<Expression> on = new ArrayList<>();
        for (Expression condition : LogicalPlan.concat(own, new Equalities(own).implied(known))) {
            boolean free = Rewrites.isMovable(condition) && (on.isEmpty() || !condition.canFail());
            if (free && !type.padsLeft() && right.containsAll(condition.references())) toRight.add(condition);
            else if (free
                    && (type == JoinType.RIGHT || type == JoinType.SEMI)
                    && left.containsAll(condition.references())) toLeft.add(condition);
            else if (own.contains(condition)) on.add(condition);
        }
        return Rewrites.filter(
                above,
                new Join(
                        type,
                        And.of(on),
                        push(written.left(), toLeft),
                        push(written.right(), toRight),
                        written.mark()));
    }

    /// A side is not padded if its padded rows would all be dropped.
    private static JoinType strictest(Join join, boolean needsLeft, boolean needsRight) {
        if (!join.type().emitsRight() || join.type() == JoinType.SINGLE) return join.type();
        boolean padsLeft = join.type().padsLeft() && !needsLeft;
        boolean padsRight = join.type().padsRight() && !needsRight;
        return padsLeft ? (padsRight ? JoinType.FULL : JoinType.RIGHT) : padsRight ? JoinType.LEFT : JoinType.INNER;
    }

    private LogicalPlan inner(Join join, List<Expression> above) {
        JoinGraph graph = JoinGraph.of(join);
        Set<Expression> pool = new LinkedHashSet<>(LogicalPlan.concat(graph.conditions(), above));
        List<Expression> python = pool.stream()
                .filter(each -> !Rewrites.isMovable(each) && !isKey(each))
                .toList();
        python.forEach(pool::remove);
        pool.addAll(new Equalities(pool).implied(pool));
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : graph.inputs()) {
            Set<Attribute> columns = new HashSet<>(input.output());
            List<Expression> own = new ArrayList<>();
            boolean guarded = false;
            for (Expression condition : List.copyOf(pool)) {
                Set<Attribute> read = condition.references();
                if (!Rewrites.isMovable(condition)) continue;
                if (columns.containsAll(read) && !(guarded && condition.canFail())) {
                    own.add(condition);
                    pool.remove(condition);
                } else if (!Collections.disjoint(columns, read)) {
                    guarded |= !(condition instanceof Call call && call.is("="));
                    own.addAll(And.split(weakened(condition, columns)));
                    // An outer join within the input need not pad rows that this condition would drop.
                    if (!(input instanceof Scan)) own.addAll(notNull(condition, input, columns));
                }
            }
            inputs.add(push(input, List.copyOf(new LinkedHashSet<>(own))));
        }
        return Rewrites.exactly(
                join.output(), Rewrites.filter(python, new JoinGraph(inputs, List.copyOf(pool)).inGivenOrder()));
    }

    private static boolean isKey(Expression condition) {
        return condition instanceof Call call
                && call.is("=")
                && call.children().stream().noneMatch(side -> side.references().isEmpty());
    }

    private List<Expression> notNull(Expression condition, LogicalPlan input, Set<Attribute> columns) {
        LogicalPlan node = input;
        while (node instanceof Project || node instanceof Filter)
            node = node.children().getFirst();
        if (!(node instanceof Join outer
                && (outer.type().padsLeft() || outer.type().padsRight()))) return List.of();
        return condition.references().stream()
                .filter(column -> columns.contains(column)
                        && column.nullable()
                        && Rewrites.rejectsNulls(condition, Set.of(column)))
                .map(column -> rewrites.call("isnotnull", column))
                .toList();
    }

    /// What a condition demands of some columns alone.
    private static Expression weakened(Expression condition, Set<Attribute> columns) {
        if (columns.containsAll(condition.references()) && !condition.canFail()) return condition;
        if (!(condition instanceof And || condition instanceof Or)) return Literal.TRUE;
        List<Expression> parts = LogicalPlan.map(condition.children(), each -> weakened(each, columns));
        return condition instanceof And
                ? And.of(parts)
                : parts.contains(Literal.TRUE) ? Literal.TRUE : Or.of(new LinkedHashSet<>(parts));
    }
}
