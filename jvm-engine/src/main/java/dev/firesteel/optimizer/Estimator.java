package dev.firesteel.optimizer;

import dev.firesteel.config.Settings;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;

/// Estimates how large the results of plans are.
public final class Estimator {
    public Estimator(Settings settings) {}

    public double rows(LogicalPlan plan) {
        if (plan instanceof Scan scan) return scan.table().statistics().rows();
        double rows = 1;
        for (LogicalPlan child : plan.children()) rows = Math.max(rows, rows(child));
        return rows;
    }

    public double bytes(LogicalPlan plan) {
        return rows(plan) * 8 * plan.output().size();
    }
}
