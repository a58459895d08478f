package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.RecursiveUnion;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WorkingTable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Leaves out the columns that nothing reads, as early as it can.
final class PruneColumns {
    private PruneColumns() {}

    static LogicalPlan apply(LogicalPlan part) {
        return exact(part, part.output());
    }

    private static LogicalPlan exact(LogicalPlan plan, List<Attribute> columns) {
        return project(columns.stream().map(Assignment::keep).toList(), prune(plan, new HashSet<>(columns)));
    }

    /// A plan with no columns but the needed ones.
    private static LogicalPlan narrow(LogicalPlan plan, Set<Attribute> needed) {
        LogicalPlan pruned = prune(plan, needed);
        return project(
                pruned.output().stream()
                        .filter(needed::contains)
                        .map(Assignment::keep)
                        .toList(),
                pruned);
    }

    /// A plan with at least the needed columns.
    private static LogicalPlan prune(LogicalPlan plan, Set<Attribute> needed) {
        return switch (plan) {
            case Scan scan -> {
                int[] kept = positions(scan, needed);
                yield new Scan(scan.table(), pick(scan.columns(), kept), pick(scan.output(), kept));
            }
            case InlineRows rows -> {
                int[] kept = positions(rows, needed);
                yield new InlineRows(LogicalPlan.map(rows.rows(), row -> pick(row, kept)), pick(rows.output(), kept));
            }
            case Project project -> {
                List<Assignment> kept = wanted(project.assignments(), needed);
                yield project(kept, prune(project.child(), reads(Assignment.values(kept), Set.of())));
            }
            case Filter filter ->
                filter.withChildren(List.of(prune(filter.child(), reads(filter.expressions(), needed))));
            case Aggregate group ->
                inputs(new Aggregate(group.keys(), wanted(group.aggregates(), needed), group.child()), Set.of());
            case Window window -> {
                List<Assignment> calls = wanted(window.calls(), needed);
                yield calls.isEmpty()
                        ? prune(window.child(), needed)
                        : inputs(new Window(window.partitionBy(), window.orderBy(), calls, window.child()), needed);
            }
            case Expand expand -> {
                int[] kept = positions(expand, needed);
                yield inputs(
                        new Expand(
                                LogicalPlan.map(expand.projections(), row -> pick(row, kept)),
                                pick(expand.output(), kept),
                                expand.child()),
                        Set.of());
            }
            case Union union -> {
                int[] kept = positions(union, needed);
                yield new Union(
                        LogicalPlan.map(union.children(), child -> exact(child, pick(child.output(), kept))),
                        pick(union.output(), kept));
            }
            case PythonMap map ->
                inputs(
                        new PythonMap(
                                map.function(),
                                map.inputs(),
                                map.kept().stream().filter(needed::contains).toList(),
                                map.outer(),
                                map.results()),
                        Set.of());
            case Join join when join.mark() != null && !needed.contains(join.mark()) -> prune(join.left(), needed);
            case RecursiveUnion _ -> plan.mapChildren(PruneColumns::apply);
            case Shared _, WorkingTable _ -> plan;
            case Join _, LateralJoin _, Sort _, Limit _, Generate _, Repartition _, Sample _, Hint _ ->
                inputs(plan, needed);
        };
    }

    private static LogicalPlan inputs(LogicalPlan node, Set<Attribute> passedOn) {
        Set<Attribute> needed = reads(node.expressions(), passedOn);
        // A limit stays next to its sort.
        return node.mapChildren(
                child -> node instanceof Limit && child instanceof Sort ? prune(child, needed) : narrow(child, needed));
    }

    /// A projection, merged with the one below it where that computes nothing twice.
    private static LogicalPlan project(List<Assignment> assignments, LogicalPlan input) {
        boolean picks = assignments.stream().allMatch(Assignment::isKept);
        if (picks && Assignment.columns(assignments).equals(input.output())) return input;
        if (input instanceof Project below
                && (picks || below.assignments().stream().allMatch(each -> each.value() instanceof Attribute))) {
            Map<Attribute, Expression> definitions = Rewrites.definitions(below.assignments());
            return new Project(
                    LogicalPlan.map(
                            assignments,
                            each -> new Assignment(each.column(), each.value().substitute(definitions))),
                    below.child());
        }
        return new Project(assignments, input);
    }

    private static Set<Attribute> reads(List<Expression> expressions, Set<Attribute> besides) {
        Set<Attribute> columns = new HashSet<>(besides);
        for (Expression expression : expressions) {
            if (expression instanceof Attribute column) columns.add(column);
            else columns.addAll(expression.references());
        }
        return columns;
    }

    private static List<Assignment> wanted(List<Assignment> assignments, Set<Attribute> needed) {
        return assignments.stream()
                .filter(each -> needed.contains(each.column()))
                .toList();
    }

    private static int[] positions(LogicalPlan plan, Set<Attribute> needed) {
        List<Attribute> output = plan.output();
        return IntStream.range(0, output.size())
                .filter(at -> needed.contains(output.get(at)))
                .toArray();
    }

    private static <T> List<T> pick(List<T> items, int[] positions) {
        return Arrays.stream(positions).mapToObj(items::get).toList();
    }
}
