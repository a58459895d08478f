package dev.firesteel.planner;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.optimizer.Estimator;
import dev.firesteel.optimizer.JoinKeys;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Shared;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Window;
import org.jspecify.annotations.Nullable;

/// How a join is run.
///
/// @param hinted whether the user asked for it, so that true sizes change it only if memory forces them to
record JoinChoice(Method method, boolean buildsLeft, boolean hinted) {
    /// A side with no more rows than this is built if that keeps the other's order.
    private static final double FEW_ROWS = 4096;

    /// Building the side whose rows are kept takes another pass, so it has to be this much smaller.
    private static final double TRACKING_COST = 2;

    /// Named as in Spark's plans.
    enum Method {
        BROADCAST_HASH("BroadcastHashJoin"),
        SHUFFLED_HASH("ShuffledHashJoin"),
        SORT_MERGE("SortMergeJoin"),
        NESTED_LOOP("BroadcastNestedLoopJoin"),
        CARTESIAN("CartesianProduct");

        final String label;

        Method(String label) {
            this.label = label;
        }

        boolean partitions() {
            return this == SHUFFLED_HASH || this == SORT_MERGE;
        }
    }

    static JoinChoice estimated(Join join, Estimator estimator, Settings settings) {
        JoinKeys keys = JoinKeys.of(join);
        boolean mayFlip = join.type() != JoinType.SINGLE && !keys.nullAware();
        double handicap = join.type() == JoinType.INNER || join.type().padsLeft() ? 1 : TRACKING_COST;
        boolean few = estimator.rows(join.right()) <= FEW_ROWS
                && (join.type() != JoinType.RIGHT || estimator.rows(join.left()) <= FEW_ROWS);
        boolean buildsLeft = mayFlip
                && (few
                        ? join.type() == JoinType.RIGHT
                        : handicap * cost(estimator, join.left()) < cost(estimator, join.right()));
        Hint.Kind left = hintOn(join.left());
        Hint.Kind right = hintOn(join.right());
        Hint.Kind hint = left == null || (right != null && right.compareTo(left) < 0) ? right : left;
        if (mayFlip && left != right && (hint == Hint.Kind.BROADCAST || hint == Hint.Kind.SHUFFLE_HASH))
            buildsLeft = hint == left;
        boolean mayPartition = !keys.isEmpty() && !keys.nullAware();
        if (hint == Hint.Kind.SHUFFLE_REPLICATE_NL && join.type() == JoinType.INNER)
            return new JoinChoice(Method.CARTESIAN, buildsLeft, true);
        if (mayPartition && (hint == Hint.Kind.MERGE || hint == Hint.Kind.SHUFFLE_HASH))
            return new JoinChoice(hint == Hint.Kind.MERGE ? Method.SORT_MERGE : Method.SHUFFLED_HASH, buildsLeft, true);
        boolean broadcasts = hint == Hint.Kind.BROADCAST
                || estimator.bytes(buildsLeft ? join.left() : join.right()) <= threshold(settings, false);
        if (keys.isEmpty())
            return new JoinChoice(
                    broadcasts || join.type() != JoinType.INNER ? Method.NESTED_LOOP : Method.CARTESIAN,
                    buildsLeft,
                    hint == Hint.Kind.BROADCAST);
        return new JoinChoice(
                broadcasts || !mayPartition ? Method.BROADCAST_HASH : partitioned(settings),
                buildsLeft,
                hint == Hint.Kind.BROADCAST);
    }

    /// Within one JVM a shared table costs no copies, so only memory limits it unless the user does.
    static long threshold(Settings settings, boolean sizeIsKnown) {
        if (sizeIsKnown && settings.isSet(Keys.ADAPTIVE_BROADCAST_THRESHOLD))
            return settings.get(Keys.ADAPTIVE_BROADCAST_THRESHOLD);
        return settings.isSet(Keys.BROADCAST_THRESHOLD) ? settings.get(Keys.BROADCAST_THRESHOLD) : Long.MAX_VALUE;
    }

    static Method partitioned(Settings settings) {
        return settings.get(Keys.PREFER_SORT_MERGE) ? Method.SORT_MERGE : Method.SHUFFLED_HASH;
    }

    private static double cost(Estimator estimator, LogicalPlan side) {
        return estimator.bytes(side) + 32 * estimator.rows(side);
    }

    private static Hint.@Nullable Kind hintOn(LogicalPlan side) {
        return switch (side) {
            case Hint hint -> hint.kind() == Hint.Kind.SKEW ? hintOn(hint.child()) : hint.kind();
            case Project _, Filter _, Aggregate _, Sort _, Limit _, Window _, Generate _, Repartition _, Shared _ ->
                hintOn(side.children().getFirst());
            default -> null;
        };
    }
}
