package dev.firesteel.planner;

import dev.firesteel.config.Settings;
import dev.firesteel.operator.Scannable;
import dev.firesteel.operator.Step;
import dev.firesteel.optimizer.Estimator;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Scan;
import org.jspecify.annotations.Nullable;

/// A plan that operators can run, with the estimates that guide them.
///
/// @param last takes the result's rows, as a file writer does
public record PhysicalPlan(
        LogicalPlan root,
        Settings settings,
        Estimator estimator,
        @Nullable Step last) {
    public PhysicalPlan then(Step step) {
        return new PhysicalPlan(root, settings, estimator, step);
    }

    /// Whether rows go from their table to the result without an exchange, and so are cut into the same tasks each
    /// time.
    boolean isOneStage() {
        LogicalPlan node = root;
        while (node instanceof Project || node instanceof Filter || node instanceof Generate || node instanceof Sample)
            node = node.children().getFirst();
        return node instanceof InlineRows || (node instanceof Scan scan && scan.table() instanceof Scannable);
    }
}
