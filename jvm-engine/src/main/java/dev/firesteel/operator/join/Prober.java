package dev.firesteel.operator.join;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Selector;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Joins batches with a [JoinTable], keeping their order.
final class Prober implements Operator {

    private final JoinSpec spec;
    private final JoinTable table;
    private final Passes passes;
    private final TaskContext task;
    private final Operator next;
    private final Function<Batch, JoinIndex.Hits> finder;
    private final int[] order;
    /// What candidates must still meet, if anything.
    private final @Nullable Selector check;

    Prober(JoinTable table, Passes passes, TaskContext task, Operator next) {
        this.table = table;
        this.passes = passes;
        this.task = task;
        this.next = next;
        spec = table.spec();
        finder = table.index().open();
        order = table.index().order();
        Expression condition = table.index().exact() ? spec.residual() : spec.condition();
        List<Attribute> columns = LogicalPlan.concat(spec.left(), spec.right());
        check = condition.equals(Literal.TRUE) ? null : new Selector(condition, columns, task.partition());
    }

    @Override
    public boolean push(Batch batch) {
        JoinIndex.Hits hits = finder.apply(batch);
        if (spec.type().emitsRight()) return pushPairs(batch, hits);
        if (spec.buildsLeft()) {
            markBuilt(batch, hits);
            return true;
        }
        boolean[] matched = passes.begin(batch.size());
        markProbing(batch, hits, matched);
        return !passes.end(matched) || next.push(Existence.apply(spec.type(), batch, matched));
    }

    private boolean pushPairs(Batch batch, JoinIndex.Hits hits) {
        boolean[] matched = spec.padsProbe() ? passes.begin(batch.size()) : null;
        boolean unique = table.index().unique();
        Expansion expansion = new Expansion(hits, order, unique);
        int decided = 0;
        do {
            Pairs pairs = checked(batch, expansion.next());
            if (spec.tracksBuild()) mark(table.matched(), pairs.built, pairs.count);
            if (spec.type() == JoinType.SINGLE && matched != null) markOnce(matched, pairs);
            else if (matched != null) mark(matched, pairs.probing, pairs.count);
            if (matched != null && passes.isLast()) {
                int upTo = expansion.nextRow(batch.size());
                pairs = withUnmatched(pairs, matched, decided, upTo);
                decided = upTo;
            }
            Batch probing = unique && pairs.count == batch.size() ? batch : batch.take(pairs.probing, pairs.count);
            if (!next.push(spec.combine(probing, table.rows().take(pairs.built, pairs.count)))) return false;
        } while (expansion.hasNext());
        if (matched != null) passes.end(matched);
        return true;
    }

    /// Puts the probing rows from `from` up to `to` that have no match in their places among the pairs.
    private Pairs withUnmatched(Pairs pairs, boolean[] matched, int from, int to) {
        Pairs all = Pairs.withRoom(pairs.count + to - from);
        int row = from;
        for (int at = 0; at <= pairs.count; at++) {
            for (int end = at < pairs.count ? pairs.probing[at] : to; row < end; row++) {
                if (!matched[row]) all.add(row, table.size());
            }
            if (at < pairs.count) all.add(pairs.probing[at], pairs.built[at]);
        }
        return all;
    }

    private void markBuilt(Batch batch, JoinIndex.Hits hits) {
        boolean unique = table.index().unique();
        for (int hit = 0; !unique && hit < hits.count; hit++) {
            hits.from[hit] = table.firstUnmatched(hits.from[hit], hits.to[hit]);
        }
        Expansion expansion = new Expansion(hits, order, unique);
        while (expansion.hasNext()) {
            Pairs pairs = checked(batch, expansion.next());
            mark(table.matched(), pairs.built, pairs.count);
        }
    }

    /// Tries a few candidates of each row at a time, so that a row stops at about its first match.
    private void markProbing(Batch batch, JoinIndex.Hits hits, boolean[] matched) {
        if (check == null) {
            mark(matched, hits.rows, hits.count);
            return;
        }
        for (int share = 1; hits.count > 0; share = Math.clamp(Batch.ROWS / (hits.count + 1), 1, 2 * share)) {
            Pairs pairs = Pairs.withRoom(hits.count * share);
            for (int hit = 0; hit < hits.count; hit++) {
                int end = Math.min(hits.to[hit], hits.from[hit] + share);
                for (int at = hits.from[hit]; at < end; at++) pairs.add(hits.rows[hit], order[at]);
                hits.from[hit] = end;
            }
            checked(batch, pairs);
            mark(matched, pairs.probing, pairs.count);
            int open = hits.count;
            hits.count = 0;
            for (int hit = 0; hit < open; hit++) {
                if (!matched[hits.rows[hit]]) hits.add(hits.rows[hit], hits.from[hit], hits.to[hit]);
            }
        }
    }

    /// Drops the pairs that fail the check.
    private Pairs checked(Batch batch, Pairs pairs) {
        task.query().checkCancelled();
        int count = pairs.count;
        if (check == null || count == 0) return pairs;
        Batch candidates =
                spec.combine(batch.take(pairs.probing, count), table.rows().take(pairs.built, count));
        int[] passed = Rows.fill(0, count);
        pairs.keep(passed, check.narrow(candidates, passed, count));
        return pairs;
    }

    private static void mark(boolean[] matched, int[] rows, int count) {
        for (int at = 0; at < count; at++) matched[rows[at]] = true;
    }

    private static void markOnce(boolean[] matched, Pairs pairs) {
        for (int at = 0; at < pairs.count; at++) {
            if (matched[pairs.probing[at]]) throw JoinSpec.secondRow();
            matched[pairs.probing[at]] = true;
        }
    }
}
