package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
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
import dev.firesteel.plan.Statistics;
import dev.firesteel.plan.Union;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WorkingTable;
import dev.firesteel.type.Layout;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Estimates how large the results of plans are.
public final class Estimator {
    private static final double ELEMENTS_PER_ARRAY = 4;
    private static final double BYTES_PER_WORD = 8;
    private static final double BYTES_PER_OTHER = 32;

    private final IdentityHashMap<LogicalPlan, Estimate> known = new IdentityHashMap<>();

    public synchronized double rows(LogicalPlan plan) {
        return of(plan).rows();
    }

    public synchronized double bytes(LogicalPlan plan) {
        double width = 1;
        for (Attribute column : plan.output())
            width += column.type().layout() == Layout.WORD ? BYTES_PER_WORD : BYTES_PER_OTHER;
        return rows(plan) * width;
    }

    Estimate of(LogicalPlan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = compute(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    private Estimate compute(LogicalPlan plan) {
        return switch (plan) {
            case Scan scan -> scan(scan);
            case InlineRows rows -> unknown(rows.rows().size());
            case WorkingTable _ -> unknown(1);
            case Project project -> assigning(project.assignments(), of(project.child()), rows(project.child()));
            case Filter filter ->
                scaled(filter, new Selectivity(of(filter.child()), filter.child()).of(filter.condition()));
            case Aggregate group -> aggregate(group);
            case Join join -> join(join);
            case Limit limit ->
                new Estimate(
                        Math.min((double) limit.count(), rows(limit.child())),
                        of(limit.child()).columns());
            case Sample sample -> scaled(sample, sample.upper() - sample.lower());
            case Generate _ -> scaled(plan, ELEMENTS_PER_ARRAY);
            case Expand expand ->
                positional(
                        expand.output(),
                        expand.projections().getFirst(),
                        of(expand.child()),
                        rows(expand.child()) * expand.projections().size());
            case Union union -> {
                LogicalPlan largest = Collections.max(union.children(), Comparator.comparingDouble(this::rows));
                yield positional(
                        union.output(),
                        largest.output(),
                        of(largest),
                        union.children().stream().mapToDouble(this::rows).sum());
            }
            case Shared shared ->
                positional(shared.output(), shared.child().output(), of(shared.child()), rows(shared.child()));
            case PythonMap _, RecursiveUnion _, LateralJoin _ ->
                unknown(rows(plan.children().getFirst()));
            case Sort _, Window _, Repartition _, Hint _ -> scaled(plan, 1);
        };
    }

    private static Estimate unknown(double rows) {
        return new Estimate(rows, _ -> Estimate.Column.unknown(rows));
    }

    private Estimate scaled(LogicalPlan unary, double factor) {
        Estimate input = of(unary.children().getFirst());
        return new Estimate(Math.max(1, input.rows() * factor), input.columns());
    }

    private static Estimate scan(Scan scan) {
        Statistics table = scan.table().statistics();
        double rows = table.rows();
        Map<Attribute, Estimate.Column> seen = new HashMap<>();
        return new Estimate(
                rows,
                attribute -> seen.computeIfAbsent(attribute, _ -> {
                    int at = scan.output().indexOf(attribute);
                    if (at < 0 || scan.columns().get(at) == Scan.POSITION) return Estimate.Column.unknown(rows);
                    Statistics.Column column =
                            table.columns().apply(scan.columns().get(at));
                    double min = column.min() instanceof Number number ? number.doubleValue() : Double.NaN;
                    double max = column.max() instanceof Number number ? number.doubleValue() : Double.NaN;
                    double distinct = Double.isNaN(column.distinct()) && column.min() instanceof Long
                            ? max - min + 1
                            : column.distinct();
                    return new Estimate.Column(
                            Double.isNaN(distinct) ? rows : Math.min(rows, distinct),
                            !Double.isNaN(distinct),
                            rows,
                            min,
                            max,
                            column.nullFraction());
                }));
    }

    private static Estimate assigning(List<Assignment> assignments, Estimate input, double rows) {
        return positional(Assignment.columns(assignments), Assignment.values(assignments), input, rows);
    }

    private static Estimate positional(
            List<Attribute> output, List<? extends Expression> values, Estimate input, double rows) {
        Map<Attribute, Estimate.Column> seen = new HashMap<>();
        return new Estimate(
                rows,
                column -> seen.computeIfAbsent(
                        column,
                        _ -> output.contains(column)
                                ? input.column(values.get(output.indexOf(column)))
                                : Estimate.Column.unknown(rows)));
    }

    private Estimate aggregate(Aggregate group) {
        Estimate input = of(group.child());
        // The keys that come from one table have no more combinations than it has rows.
        Map<Double, Double> byTable = new HashMap<>();
        for (Assignment key : group.keys()) {
            Estimate.Column column = input.column(key.value());
            byTable.merge(
                    column.tableRows(),
                    column.distinct(),
                    (first, second) -> Math.min(first * second, column.tableRows()));
        }
        double combinations = byTable.values().stream().reduce(1.0, (first, second) -> first * second);
        return assigning(group.keys(), input, Math.clamp(combinations, 1, Math.max(1, input.rows())));
    }

    private Estimate join(Join join) {
        Estimate left = of(join.left());
        Estimate right = of(join.right());
        JoinKeys split = JoinKeys.of(join);
        Estimate.Keys keys = new Estimate.Keys();
        for (int at = 0; at < split.left().size(); at++)
            keys.add(
                    left.column(split.left().get(at)),
                    right.column(split.right().get(at)));
        double pairs = left.rows()
                * right.rows()
                / keys.values()
                * (split.residual().equals(Literal.TRUE) ? 1 : Selectivity.UNKNOWN);
        double rows = switch (join.type()) {
            case INNER -> pairs;
            case LEFT -> Math.max(pairs, left.rows());
            case RIGHT -> Math.max(pairs, right.rows());
            case FULL -> Math.max(pairs, left.rows() + right.rows());
            case SEMI -> Math.min(pairs, left.rows());
            case ANTI -> Math.max(left.rows() - pairs, left.rows() * Selectivity.UNKNOWN);
            case MARK, SINGLE -> left.rows();
        };
        Set<Attribute> leftColumns = new HashSet<>(join.left().output());
        return new Estimate(Math.max(1, rows), column -> (leftColumns.contains(column) ? left : right).column(column));
    }
}
