package dev.firesteel.optimizer;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.expression.Selector;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Estimates the share of rows that pass a condition: from the ranges and counts in metadata where those tell, and
/// else by trying it on a sample of the table.
record Selectivity(Estimate input, LogicalPlan plan) {
    static final double UNKNOWN = 1 / 3.0;
    private static final double UNKNOWN_EQUALITY = 0.1;

    /// The bounds on one column are taken together, since they are anything but independent.
    double of(Expression condition) {
        Map<Attribute, double[]> ranges = new HashMap<>();
        double share = 1;
        for (Expression conjunct : And.split(condition)) {
            if (!narrows(conjunct, ranges)) share *= single(conjunct);
        }
        for (Map.Entry<Attribute, double[]> range : ranges.entrySet()) {
            Estimate.Column column = input.column(range.getKey());
            double covered = (range.getValue()[1] - range.getValue()[0]) / (column.max() - column.min());
            share *= Math.clamp(covered + 1 / Math.max(1, column.distinct()), 1 / Math.max(1, input.rows()), 1);
        }
        return share;
    }

    private boolean narrows(Expression condition, Map<Attribute, double[]> ranges) {
        if (!(condition instanceof Call call) || !Set.of("<", "<=", ">", ">=").contains(call.name())) return false;
        int side = call.argument(0) instanceof Literal ? 1 : 0;
        if (!(call.argument(side) instanceof Attribute attribute
                && call.argument(1 - side) instanceof Literal(Number bound, DataType _))) return false;
        Estimate.Column column = input.column(attribute);
        if (!(column.max() > column.min()
                && Double.isFinite(column.max() - column.min())
                && Double.isFinite(bound.doubleValue()))) return false;
        double[] range = ranges.computeIfAbsent(attribute, _ -> new double[] {column.min(), column.max()});
        if (call.name().startsWith("<") == (side == 0)) range[1] = Math.min(range[1], bound.doubleValue());
        else range[0] = Math.max(range[0], bound.doubleValue());
        return true;
    }

    private double single(Expression condition) {
        if (condition instanceof Or or)
            return Math.min(1, or.children().stream().mapToDouble(this::of).sum());
        if (!(condition instanceof Call call) || call.children().isEmpty()) return sampled(condition, UNKNOWN);
        if (call.is("not")) return Math.max(UNKNOWN_EQUALITY, 1 - of(call.argument(0)));
        if (call.is("isnotnull")) return 1 - input.column(call.argument(0)).nullFraction();
        if (call.is("isnull"))
            return Math.max(
                    UNKNOWN_EQUALITY / 10, input.column(call.argument(0)).nullFraction());
        if (!call.is("=") && !call.is("<=>") && !call.is("in")) return sampled(condition, UNKNOWN);
        int candidates = call.children().size() - 1;
        Set<Attribute> read = call.references();
        Estimate.Column column = read.size() == 1 && call.children().containsAll(read)
                ? input.column(read.iterator().next())
                : null;
        if (column != null && column.counted()) return Math.min(1, candidates / Math.max(1, column.distinct()));
        return sampled(condition, Math.min(0.5, candidates * UNKNOWN_EQUALITY));
    }

    private double sampled(Expression condition, double otherwise) {
        if (!(plan instanceof Scan scan)
                || !condition.deterministic()
                || condition.contains(node -> !Evaluator.computes(node))) return otherwise;
        List<Attribute> read = List.copyOf(condition.references());
        try {
            Batch sample = scan.table()
                    .sample(read.stream()
                            .map(column -> scan.columns().get(scan.output().indexOf(column)))
                            .toList())
                    .orElse(null);
            if (sample == null || sample.size() == 0) return otherwise;
            return Math.max(0.5, new Selector(condition, read, 0).filter(sample).size()) / sample.size();
        } catch (QueryException theQueryMayNeverMeetIt) {
            return otherwise;
        }
    }
}
