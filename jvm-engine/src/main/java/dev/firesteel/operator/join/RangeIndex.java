package dev.firesteel.operator.join;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.sort.RadixSort;
import dev.firesteel.vector.sort.SortColumn;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The built rows sorted by a value that the condition bounds. Candidates end where that value passes its upper bound,
/// and start where the running maximum of the value with a lower bound reaches it. That serves both a built point in a
/// probing interval and a probing point in a built interval.
///
/// It is only a way to skip pairs: the whole condition still decides. So it compares [SortColumn#prefixes], and if a
/// value cannot be computed, which an earlier conjunct may be there to prevent, it skips nothing.
final class RangeIndex implements JoinIndex {
    private final JoinSpec spec;
    private final RangeBounds bounds;
    private final int[] order;
    private final long @Nullable [] sorted;
    private final long @Nullable [] runningMax;

    RangeIndex(JoinSpec spec, RangeBounds bounds, Batch rows) {
        this.spec = spec;
        this.bounds = bounds;
        order = Rows.fill(0, rows.size());
        // Nulls match nothing, so they are put where they are seldom reached.
        sorted = prefixes(bounds.above(), RangeBounds.Bound::built, spec.build(), false)
                .apply(rows);
        long[] lower = prefixes(bounds.below(), RangeBounds.Bound::built, spec.build(), true)
                .apply(rows);
        long[] words = sorted != null ? sorted : lower != null ? lower.clone() : null;
        if (words != null) new RadixSort(words, order).sort(0, order.length);
        runningMax = lower == null ? null : Rows.gather(lower, order, order.length);
        if (runningMax != null) {
            for (int at = 1; at < order.length; at++) runningMax[at] = Math.max(runningMax[at], runningMax[at - 1]);
        }
    }

    @Override
    public int[] order() {
        return order;
    }

    @Override
    public boolean exact() {
        return false;
    }

    @Override
    public Function<Batch, Hits> open() {
        Prefixes uppers = prefixes(bounds.above(), RangeBounds.Bound::probing, spec.probe(), true);
        Prefixes lowers = prefixes(bounds.below(), RangeBounds.Bound::probing, spec.probe(), false);
        return batch -> {
            long[] upper = uppers.apply(batch);
            long[] lower = lowers.apply(batch);
            Hits hits = Hits.withRoom(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                int from = runningMax == null || lower == null ? 0 : countBelow(runningMax, lower[row], false);
                int to = sorted == null || upper == null ? order.length : countBelow(sorted, upper[row], true);
                hits.add(row, from, to);
            }
            return hits;
        };
    }

    private static int countBelow(long[] ascending, long word, boolean orEqual) {
        return Rows.firstWhere(0, ascending.length, at -> orEqual ? ascending[at] > word : ascending[at] >= word);
    }

    private interface Prefixes {
        long @Nullable [] apply(Batch batch);
    }

    private static Prefixes prefixes(
            RangeBounds.@Nullable Bound bound,
            Function<RangeBounds.Bound, Expression> side,
            List<Attribute> input,
            boolean nullsFirst) {
        if (bound == null) return _ -> null;
        Expression value = side.apply(bound);
        Evaluator evaluator = Evaluator.of(value, input, 0);
        SortColumn column = new SortColumn(value.type(), true, nullsFirst);
        return batch -> {
            try {
                return column.prefixes(evaluator.evaluate(batch));
            } catch (QueryException leftToTheCondition) {
                return null;
            }
        };
    }
}
