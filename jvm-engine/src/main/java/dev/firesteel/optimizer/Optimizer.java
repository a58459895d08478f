package dev.firesteel.optimizer;

import dev.firesteel.config.Settings;
import dev.firesteel.plan.LogicalPlan;

/// Rewrites a resolved plan into one that gives the same rows sooner.
public final class Optimizer {
    private Optimizer() {}

    public static LogicalPlan optimize(LogicalPlan plan, Settings settings) {
        return plan;
    }
}
