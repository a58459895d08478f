package dev.firesteel.operator.window;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Fold;
import dev.firesteel.expression.Literal;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import org.jspecify.annotations.Nullable;

/// Computes a [Fold] over frames that only move forward, in constant time for each row.
///
/// A frame is a front, for whose every row the fold up to `middle` is known, and a back, which is folded as it grows.
/// When the front is used up, the back becomes the new one.
final class Sweep {
    /// Its values are held outside the memory manager's count.
    private static final int MOST_ROWS = 1 << 21;

    private final Fold fold;
    private final long[] values;
    private final long @Nullable [] validity;
    private final WordVector before;
    private final WordVector after;

    private long[] fronts = {};
    /// The rows of the front from here on have no value.
    private int frontEnd;

    private int start;
    private int middle;
    private int end;
    private long back;
    private boolean hasBack;

    private Sweep(Fold fold, WordVector values, WordVector before, WordVector after) {
        this.fold = fold;
        this.values = values.words();
        this.validity = values.validity();
        this.before = before;
        this.after = after;
    }

    /// Null if it does not apply.
    ///
    /// @param before the state of the rows before the run, if every frame reaches them
    static @Nullable Sweep of(AggregateCall call, Feed feed, Run run, @Nullable Vector before, @Nullable Vector after) {
        Fold fold = call.aggregator().fold(call);
        if (fold == null
                || run.rows() == 0
                || run.rows() > MOST_ROWS
                || !call.filter().equals(Literal.TRUE)) return null;
        WordVector values = run.blocks() == 1 ? fold.values(feed.arguments(run.read(0)), (int) run.rows()) : null;
        if (values == null) {
            VectorBuilder all = VectorBuilder.of(Atomic.LONG, (int) run.rows());
            for (int block = 0; block < run.blocks(); block++) {
                Batch rows = run.read(block);
                all.appendAll(fold.values(feed.arguments(rows), rows.size()));
            }
            values = all.build().asWords();
        }
        return new Sweep(fold, values, resultOf(before, feed), resultOf(after, feed));
    }

    private static WordVector resultOf(@Nullable Vector state, Feed feed) {
        if (state == null) return new WordVector(new long[1], 1, new long[1]);
        Accumulator one = feed.open(1);
        one.merge(new int[1], state, 1);
        return one.results(1).asWords();
    }

    Vector results(long[] lower, long[] upper) {
        long[] results = new long[lower.length];
        long[] present = Bits.allSet(lower.length);
        boolean isComplete = true;
        boolean hasBefore = !before.isNull(0);
        boolean hasAfter = !after.isNull(0);
        int shortFrame = fold.rounds() ? FrameAggregator.SHORT_FRAME : 0;
        for (int row = 0; row < results.length; row++) {
            int from = (int) lower[row];
            int to = (int) Math.max(from, upper[row]);
            if (from >= end || (from > start && to - from <= shortFrame)) restart(from);
            else if (from > start && from >= middle) turn(from);
            start = from;
            grow(to);
            boolean hasValue = from < frontEnd;
            long value = hasValue ? fronts[middle - 1 - from] : 0;
            if (hasBack) value = hasValue ? fold.combine(value, back) : back;
            hasValue |= hasBack;
            if (hasBefore) value = hasValue ? fold.combine(before.get(0), value) : before.get(0);
            hasValue |= hasBefore;
            if (hasAfter) value = hasValue ? fold.combine(value, after.get(0)) : after.get(0);
            results[row] = value;
            if (hasValue || hasAfter || fold.startsAtZero()) continue;
            Bits.clear(present, row);
            isComplete = false;
        }
        return new WordVector(results, results.length, isComplete ? null : present);
    }

    private void restart(int at) {
        frontEnd = middle = end = at;
        hasBack = false;
    }

    private void grow(int to) {
        for (; end < to; end++) {
            if (validity != null && !Bits.get(validity, end)) continue;
            back = hasBack ? fold.combine(back, values[end]) : values[end];
            hasBack = true;
        }
    }

    /// Makes the rows from `from` to `end` the front. It is stored last row first.
    private void turn(int from) {
        middle = end;
        hasBack = false;
        if (fronts.length < middle - from) fronts = new long[Rows.grown(fronts.length, middle - from)];
        frontEnd = from;
        long total = 0;
        for (int at = middle - 1; at >= from; at--) {
            if (validity == null || Bits.get(validity, at)) {
                total = frontEnd > at ? fold.combine(values[at], total) : values[at];
                frontEnd = Math.max(frontEnd, at + 1);
            }
            fronts[middle - 1 - at] = total;
        }
    }
}
