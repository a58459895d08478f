package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.time.CurrentTime;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.RecursiveUnion;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WorkingTable;
import dev.firesteel.type.StructField;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Copies a plan so that each column is defined in one place, and no node gives the same column twice.
public final class Renumber {
    /// A plan that is used twice is computed once if it has more nodes than this, whatever they are.
    private static final int LARGE_PLAN = 64;

    private final UnaryOperator<Attribute> renew;
    private final @Nullable Sharing sharing;

    /// @param uses how many parents each plan has
    /// @param finish is applied to each part
    private record Sharing(
            Parts parts,
            IdentityHashMap<LogicalPlan, Integer> uses,
            IdentityHashMap<LogicalPlan, Long> ids,
            Instant now,
            UnaryOperator<LogicalPlan> finish) {}

    private Renumber(UnaryOperator<Attribute> renew, @Nullable Sharing sharing) {
        this.renew = renew;
        this.sharing = sharing;
    }

    static LogicalPlan copy(LogicalPlan plan) {
        return new Renumber(Attribute::renewed, null).plan(plan, Map.of());
    }

    /// A form in which two plans are equal if they differ only in the ids and names of their columns.
    public static LogicalPlan canonical(LogicalPlan plan) {
        long[] next = {0};
        return new Renumber(
                        column ->
                                new Attribute(next[0]++, "", column.type(), column.nullable(), StructField.NO_METADATA),
                        null)
                .plan(plan, Map.of());
    }

    /// Also makes parts of constant subqueries and of dear plans with several uses, and fixes the current time.
    static LogicalPlan intoParts(LogicalPlan plan, Parts parts, Instant now, UnaryOperator<LogicalPlan> finish) {
        Sharing sharing = new Sharing(parts, new IdentityHashMap<>(), new IdentityHashMap<>(), now, finish);
        count(plan, sharing.uses);
        return finish.apply(new Renumber(Attribute::renewed, sharing).plan(plan, Map.of()));
    }

    private static void count(LogicalPlan plan, IdentityHashMap<LogicalPlan, Integer> uses) {
        if (uses.merge(plan, 1, Integer::sum) > 1) return;
        for (LogicalPlan input : plan.dependencies()) count(input, uses);
    }

    /// @param outer the new column for each that the plan's outer references name
    private LogicalPlan plan(LogicalPlan node, Map<Attribute, Attribute> outer) {
        if (sharing == null || sharing.uses.getOrDefault(node, 1) == 1) return node(node, outer);
        return sharing.ids.containsKey(node)
                        || (isDear(node, new int[1])
                                && standsAlone(node, Collections.newSetFromMap(new IdentityHashMap<>())))
                ? part(node, sharing)
                : node(node, outer);
    }

    private Shared part(LogicalPlan node, Sharing into) {
        Long id = into.ids.get(node);
        if (id == null) {
            id = into.parts.add(into.finish.apply(node(node, Map.of())));
            into.ids.put(node, id);
        }
        return into.parts.use(id);
    }

    private static boolean isDear(LogicalPlan plan, int[] nodes) {
        if (++nodes[0] > LARGE_PLAN
                || plan instanceof Aggregate
                || (plan instanceof Window window && !UseOrder.numbersTable(window))
                || plan instanceof PythonMap
                || plan instanceof Limit
                || plan instanceof Sample) return true;
        return !plan.expressions().stream().allMatch(Rewrites::isMovable)
                || plan.children().stream().anyMatch(child -> isDear(child, nodes));
    }

    /// Whether a plan reads nothing from around it.
    static boolean standsAlone(LogicalPlan plan, Set<LogicalPlan> seen) {
        if (!seen.add(plan) || plan instanceof Shared) return true;
        if (plan instanceof WorkingTable
                || plan.expressions().stream().anyMatch(each -> each.contains(OuterReference.class::isInstance)))
            return false;
        List<LogicalPlan> inputs = plan instanceof RecursiveUnion || plan instanceof LateralJoin
                ? plan.children().subList(0, 1)
                : plan.children();
        return inputs.stream().allMatch(input -> standsAlone(input, seen));
    }

    private LogicalPlan node(LogicalPlan node, Map<Attribute, Attribute> outer) {
        if (node instanceof Shared) return node.rewrite(same -> same, renew);
        Map<Attribute, Attribute> columns = new HashMap<>();
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan child : node.children()) {
            inputs.add(plan(child, node instanceof LateralJoin && !inputs.isEmpty() ? new HashMap<>(columns) : outer));
            Iterator<Attribute> renewed = inputs.getLast().output().iterator();
            for (Attribute old : child.output()) columns.put(old, renewed.next());
        }
        UnaryOperator<Expression> use = expression ->
                expression instanceof Attribute column ? find(columns, column) : expression(expression, columns, outer);
        return switch (node) {
            case Project project -> new Project(assignments(project.assignments(), use), inputs.getFirst());
            case Aggregate group ->
                new Aggregate(assignments(group.keys(), use), assignments(group.aggregates(), use), inputs.getFirst());
            default -> node.rewrite(use, renew).withChildren(inputs);
        };
    }

    /// A column that is only renamed stays the same column.
    private List<Assignment> assignments(List<Assignment> old, UnaryOperator<Expression> use) {
        Set<Attribute> passed = HashSet.newHashSet(old.size());
        return LogicalPlan.map(old, each -> {
            Expression value = use.apply(each.value());
            if (value instanceof Attribute column && passed.add(column)) return Assignment.keep(column);
            return new Assignment(renew.apply(each.column().withNullable(value.nullable())), value);
        });
    }

    private Expression expression(
            Expression expression, Map<Attribute, Attribute> columns, Map<Attribute, Attribute> outer) {
        Expression renewed = expression.transformUp(node -> switch (node) {
            case Attribute column -> find(columns, column);
            case OuterReference(Attribute column) -> new OuterReference(outer.getOrDefault(column, column));
            case Subquery subquery
            when subquery.isConstant() && sharing != null -> subquery.withPlan(part(subquery.plan(), sharing));
            case Subquery subquery -> {
                Map<Attribute, Attribute> parameters = new HashMap<>();
                List<Attribute> fresh =
                        LogicalPlan.map(subquery.parameters(), column -> parameters.computeIfAbsent(column, renew));
                yield subquery.withPlan(plan(subquery.plan(), parameters)).correlated(fresh, subquery.arguments());
            }
            default -> node;
        });
        return sharing == null ? renewed : CurrentTime.fixedAt(sharing.now, renewed);
    }

    private static Attribute find(Map<Attribute, Attribute> columns, Attribute old) {
        Attribute renewed = columns.get(old);
        if (renewed == null) throw new IllegalStateException(old + " is not among " + columns.keySet());
        return renewed;
    }
}
