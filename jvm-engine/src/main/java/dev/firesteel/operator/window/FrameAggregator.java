package dev.firesteel.operator.window;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Computes any aggregate over the frames of a block's rows, with nothing but its accumulator.
///
/// The frames' ends cut the rows into segments, each of which is aggregated once. A frame is then a range of
/// segments, merged from a tree over them, so its cost grows with the logarithm of its length.
final class FrameAggregator {
    private static final int FANOUT = 8;

    /// Frames of up to so many segments are merged one by one, which rounds exactly as a plain loop does.
    static final int SHORT_FRAME = 3 * FANOUT;

    private final AggregateCall call;
    private final Run run;
    private final Feed feed;

    /// The states of the rows before and after the run, if every frame reaches them.
    private final @Nullable Vector before;

    private final @Nullable Vector after;

    /// The state of each whole block, once a segment has covered one.
    private @Nullable Vector blockStates;

    private @Nullable Sweep sweep;
    private long lastLower = -1;
    private long lastUpper;
    private @Nullable Vector lastResult;

    FrameAggregator(AggregateCall call, Feed feed, Run run, @Nullable Vector before, @Nullable Vector after) {
        this.call = call;
        this.feed = feed;
        this.run = run;
        this.before = before;
        this.after = after;
        sweep = Sweep.of(call, feed, run, before, after);
    }

    Vector results(long[] lower, long[] upper) {
        try {
            if (sweep != null) return sweep.results(lower, upper);
        } catch (ArithmeticException _) {
            sweep = null; // the accumulator has more room, and knows the error
        }
        int size = lower.length;
        int[] frameOf = new int[size];
        long[] from = new long[size];
        long[] to = new long[size];
        int frames = 0;
        for (int row = 0; row < size; row++) {
            long end = Math.max(lower[row], upper[row]);
            if (frames == 0 || lower[row] != from[frames - 1] || end != to[frames - 1]) {
                from[frames] = lower[row];
                to[frames++] = end;
            }
            frameOf[row] = frames - 1;
        }
        if (frames == 1 && lastResult != null && from[0] == lastLower && to[0] == lastUpper)
            return lastResult.take(frameOf, size);
        Vector results = distinctResults(from, to, frames);
        lastLower = from[frames - 1];
        lastUpper = to[frames - 1];
        lastResult = results.take(new int[] {frames - 1}, 1);
        return results.take(frameOf, size);
    }

    /// Both `from` and `to` are ascending.
    private Vector distinctResults(long[] from, long[] to, int frames) {
        long[] cuts = new long[2 * frames];
        int[] first = new int[frames];
        int[] end = new int[frames];
        int count = 0;
        for (int starts = 0, ends = 0; ends < frames; ) {
            boolean starting = starts < frames && from[starts] <= to[ends];
            long position = starting ? from[starts] : to[ends];
            if (count == 0 || cuts[count - 1] != position) cuts[count++] = position;
            if (starting) first[starts++] = count - 1;
            else end[ends++] = count - 1;
        }
        int segments = count - 1;
        Accumulator bySegment = segments(cuts, segments);
        boolean disjoint = before == null && after == null;
        boolean allShort = true;
        for (int frame = 0; frame < frames; frame++) {
            disjoint &= end[frame] == first[frame] + 1;
            allShort &= end[frame] - first[frame] <= SHORT_FRAME;
        }
        if (disjoint) return bySegment.results(segments).take(first, frames);
        return merged(tree(bySegment.states(segments), allShort), segments, first, end);
    }

    private Accumulator segments(long[] cuts, int segments) {
        Accumulator accumulator = feed.open(segments);
        int segment = 0;
        for (long at = cuts[0]; at < cuts[segments]; ) {
            while (cuts[segment + 1] <= at) segment++;
            int block = run.blockAt(at);
            int covered = run.start(block) == at ? run.blockAt(cuts[segment + 1]) - block : 0;
            if (covered > 1) {
                int[] groups = new int[covered];
                Arrays.fill(groups, segment);
                accumulator.merge(groups, blockStates().take(Rows.fill(block, covered), covered), covered);
                at = run.start(block + covered);
                continue;
            }
            int[] groups = new int[(int) (Math.min(cuts[segments], run.start(block + 1)) - at)];
            for (int row = 0; row < groups.length; row++) {
                if (cuts[segment + 1] == at + row) segment++;
                groups[row] = segment;
            }
            feed.add(accumulator, groups, run.read(block).slice((int) (at - run.start(block)), groups.length));
            at += groups.length;
        }
        return accumulator;
    }

    private Vector blockStates() {
        if (blockStates == null) {
            Accumulator accumulator = feed.open(run.blocks());
            for (int block = 0; block < run.blocks(); block++) {
                Batch rows = run.read(block);
                int[] groups = new int[rows.size()];
                Arrays.fill(groups, block);
                feed.add(accumulator, groups, rows);
            }
            blockStates = accumulator.states(run.blocks());
        }
        return blockStates;
    }

    /// The leaves, followed by each level above them.
    private Vector tree(Vector leaves, boolean leavesSuffice) {
        if (leavesSuffice) return leaves;
        VectorBuilder nodes = VectorBuilder.of(call.aggregator().stateType(call), 2 * leaves.size());
        for (Vector level = leaves; level.size() > 0; ) {
            nodes.appendAll(level);
            int parents = level.size() / FANOUT;
            int[] groups = new int[parents * FANOUT];
            Arrays.setAll(groups, child -> child / FANOUT);
            Accumulator above = feed.open(parents);
            above.merge(groups, level.take(Rows.range(0, groups.length), groups.length), groups.length);
            level = above.states(parents);
        }
        return nodes.build();
    }

    private Vector merged(Vector tree, int leaves, int[] first, int[] end) {
        Accumulator accumulator = feed.open(first.length);
        mergeIntoAll(accumulator, before, first.length);
        Picks picks = new Picks();
        for (int frame = 0; frame < first.length; frame++) {
            picks.cover(frame, first[frame], end[frame], 0, leaves, end[frame] - first[frame] <= SHORT_FRAME);
            if (picks.count >= Batch.ROWS || frame == first.length - 1) {
                accumulator.merge(picks.frames, tree.take(picks.nodes, picks.count), picks.count);
                picks = new Picks();
            }
        }
        mergeIntoAll(accumulator, after, first.length);
        return accumulator.results(first.length);
    }

    private static void mergeIntoAll(Accumulator accumulator, @Nullable Vector state, int frames) {
        if (state != null) accumulator.merge(Rows.fill(0, frames), state.take(new int[frames], frames), frames);
    }

    /// Nodes of the tree to merge into frames, in the order of their rows.
    private static final class Picks {
        final int[] frames = new int[Batch.ROWS + 32 * FANOUT];
        final int[] nodes = new int[frames.length];
        int count;

        /// Covers a range of the level that starts at node `base` and has `width` nodes.
        void cover(int frame, int from, int to, int base, int width, boolean plainly) {
            int firstParent = Math.ceilDiv(from, FANOUT);
            int endParent = to / FANOUT;
            if (plainly || firstParent >= endParent) {
                pick(frame, base + from, base + to);
                return;
            }
            pick(frame, base + from, base + firstParent * FANOUT);
            cover(frame, firstParent, endParent, base + width, width / FANOUT, false);
            pick(frame, base + endParent * FANOUT, base + to);
        }

        private void pick(int frame, int from, int to) {
            for (int node = from; node < to; node++) {
                frames[count] = frame;
                nodes[count++] = node;
            }
        }
    }
}
