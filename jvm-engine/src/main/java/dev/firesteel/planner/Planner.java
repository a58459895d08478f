package dev.firesteel.planner;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Settings;
import dev.firesteel.optimizer.Estimator;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Subquery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Gives Python calls and `DISTINCT` aggregates nodes of their own.
public final class Planner {
    private final Settings settings;
    private final Map<Long, LogicalPlan> shared = new HashMap<>();

    private Planner(Settings settings) {
        this.settings = settings;
    }

    public static PhysicalPlan plan(LogicalPlan optimized, Settings settings) {
        return new PhysicalPlan(new Planner(settings).lower(optimized), settings, new Estimator(), null);
    }

    private LogicalPlan lower(LogicalPlan plan) {
        if (plan instanceof Shared use) {
            if (!shared.containsKey(use.id())) shared.put(use.id(), lower(use.child()));
            return use.withChildren(List.of(requireNonNull(shared.get(use.id()))));
        }
        LogicalPlan node = plan.mapChildren(this::lower)
                .mapExpressions(expression -> expression.transformUp(
                        part -> part instanceof Subquery subquery ? subquery.withPlan(lower(subquery.plan())) : part));
        LogicalPlan lifted = new PythonLifting(settings).apply(node);
        return lifted instanceof Aggregate group ? new DistinctAggregates(settings).apply(group) : lifted;
    }
}
