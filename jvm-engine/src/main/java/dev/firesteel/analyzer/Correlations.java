package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Window;
import java.util.List;

/// Refuses the correlated subqueries that Spark refuses, so that a query which runs here runs there.
final class Correlations {
    private Correlations() {}

    static void check(LogicalPlan plan, Settings settings) {
        if (OuterReference.columnsIn(plan).isEmpty()) return;
        for (Setting<Boolean> legacy :
                List.of(Keys.LEGACY_EXISTS_COUNT, Keys.LEGACY_SCALAR_COUNT, Keys.LEGACY_SCALAR_GROUPS))
            settings.requireDefault(legacy);
        node(plan);
    }

    private static void node(LogicalPlan plan) {
        boolean reads = plan.expressions().stream().anyMatch(Correlations::isCorrelated);
        if (reads
                && (plan instanceof Aggregate
                        || plan instanceof Sort
                        || plan instanceof Window
                        || plan instanceof Expand)) {
            throw SubqueryErrors.OUTER_NOT_ALLOWED.with("clause", "a subquery's GROUP BY, ORDER BY or window");
        }
        if (plan instanceof Join join) {
            boolean left = join.type().padsLeft()
                    && !OuterReference.columnsIn(join.left()).isEmpty();
            boolean right = (join.type().padsRight() || (!join.type().emitsRight() && !isSetOperation(join)))
                    && !OuterReference.columnsIn(join.right()).isEmpty();
            if (left || right) throw SubqueryErrors.OUTER_UNDER_JOIN.with();
        }
        for (LogicalPlan child : plan instanceof LateralJoin join ? List.of(join.left()) : plan.children()) node(child);
    }

    private static boolean isCorrelated(Expression expression) {
        return expression.contains(OuterReference.class::isInstance);
    }

    static boolean draws(LogicalPlan plan) {
        return !plan.expressions().stream().allMatch(Expression::deterministic)
                || plan.children().stream().anyMatch(Correlations::draws);
    }

    static boolean hasOneRow(LogicalPlan plan) {
        return switch (plan) {
            case InlineRows rows -> rows.rows().size() <= 1;
            case Aggregate group -> group.keys().isEmpty();
            case Limit limit -> limit.count() <= 1;
            case Project _, Filter _ -> hasOneRow(plan.children().getFirst());
            default -> false;
        };
    }

    private static boolean isSetOperation(Join join) {
        return And.split(join.condition()).stream().allMatch(each -> each instanceof Call call && call.is("<=>"));
    }
}
