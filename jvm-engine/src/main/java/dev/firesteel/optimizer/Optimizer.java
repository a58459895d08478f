package dev.firesteel.optimizer;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Window;
import java.time.Instant;

/// Rewrites a resolved plan into one that gives the same rows sooner.
///
/// A query is cut into parts: the main one, and one for each plan that is [Shared] or stands for a constant. A pass
/// works on one part, to which the others are leaves. A part is narrowed once all its users are, and joined up before
/// them.
public final class Optimizer {
    private final Settings settings;
    private final Rewrites rewrites;
    private final Parts parts = new Parts();

    private Optimizer(Settings settings) {
        this.settings = settings;
        rewrites = new Rewrites(settings);
    }

    public static LogicalPlan optimize(LogicalPlan plan, Settings settings) {
        return new Optimizer(settings).optimize(plan);
    }

    private LogicalPlan optimize(LogicalPlan plan) {
        LogicalPlan main = Renumber.intoParts(
                plan,
                parts,
                Instant.now(),
                part -> new Decorrelate(rewrites, parts).apply(Parts.transformUp(part, ReadFileFacts::apply)));
        if (!settings.get(Keys.OPTIMIZE)) return parts.link(main, part -> part);
        LogicalPlan narrowed = parts.narrow(narrow(main), this::narrow);
        Estimator estimator = new Estimator();
        return parts.link(narrowed, part -> {
            LogicalPlan ordered = new OrderJoins(rewrites, estimator).apply(part);
            return ShareExpressions.apply(ordered == part ? part : PruneColumns.apply(ordered));
        });
    }

    private LogicalPlan narrow(LogicalPlan part) {
        Simplify simplify = new Simplify(rewrites);
        LogicalPlan simple = Parts.transformUp(part, node -> node.mapExpressions(simplify::apply));
        LogicalPlan pushed = new PushFilters(rewrites).apply(simple);
        LogicalPlan narrowed = PruneColumns.apply(Parts.transformUp(pushed, SimplifyNodes::apply));
        // A window that has gone may have stood in the way of filters, limits and known orders.
        if (windows(part) == 0) return narrowed;
        LogicalPlan numbered = Parts.transformUp(narrowed, node -> UseOrder.positions(node, rewrites));
        return windows(numbered) < windows(part) ? narrow(numbered) : numbered;
    }

    private static int windows(LogicalPlan plan) {
        if (plan instanceof Shared) return 0;
        return (plan instanceof Window ? 1 : 0)
                + plan.children().stream().mapToInt(Optimizer::windows).sum();
    }

    /// Folds the constants in an expression.
    public static Expression simplify(Expression expression, Settings settings) {
        return new Simplify(new Rewrites(settings)).apply(expression);
    }
}
