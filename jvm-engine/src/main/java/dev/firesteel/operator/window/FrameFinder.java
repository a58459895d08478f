package dev.firesteel.operator.window;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.sort.SortColumn;
import java.util.List;

/// Finds the positions at which each row's frame begins and ends. A frame that ends before it begins is empty.
final class FrameFinder {
    private final WindowCall call;
    private final List<SortKey> orderBy;
    private final Run run;

    /// How far the search for each bound of a `RANGE` frame has come. Bounds only move forward.
    private final long[] cursors = new long[2];

    FrameFinder(WindowCall call, List<SortKey> orderBy, Run run) {
        this.call = call;
        this.orderBy = orderBy;
        this.run = run;
    }

    long[] lower(Places places) {
        return bound(call.lower(), 0, places);
    }

    long[] upper(Places places) {
        return bound(call.upper(), 1, places);
    }

    /// @param past 1 for the position after the bound's last row, 0 for that of its first
    private long[] bound(WindowCall.Bound bound, int past, Places places) {
        return switch (bound) {
            case WindowCall.Edge edge
            when edge == WindowCall.Edge.UNBOUNDED -> past == 0 ? places.partitionStart : places.partitionEnd;
            case WindowCall.Edge _ ->
                call.rows() ? shifted(places, past) : past == 0 ? places.peersStart : places.peersEnd;
            case WindowCall.RowOffset(long distance) -> shifted(places, distance + past);
            case WindowCall.KeyValue(Expression key) ->
                searched(places, run.evaluator(key).evaluate(places.rows), past);
        };
    }

    private static long[] shifted(Places places, long distance) {
        long[] positions = new long[places.size()];
        for (int row = 0; row < positions.length; row++)
            positions[row] = Math.min(
                    Math.max(places.first + row + distance, places.partitionStart[row]), places.partitionEnd[row]);
        return positions;
    }

    private long[] searched(Places places, Vector sought, int past) {
        SortKey key = orderBy.getFirst();
        Evaluator keys = run.evaluator(key.value());
        SortColumn order = new SortColumn(key.value().type(), key.ascending(), key.nullsFirst());
        long[] positions = new long[places.size()];
        long at = cursors[past];
        long blockStart = 0;
        long blockEnd = 0;
        Ordering.RowComparator comparator = (_, _) -> 0;
        for (int row = 0; row < positions.length; row++) {
            for (at = Math.max(at, places.partitionStart[row]); at < places.partitionEnd[row]; at++) {
                if (at >= blockEnd) {
                    int block = run.blockAt(at);
                    blockStart = run.start(block);
                    blockEnd = run.start(block + 1);
                    comparator = order.comparator(keys.evaluate(run.read(block)), sought);
                }
                if (comparator.compare((int) (at - blockStart), row) >= past) break;
            }
            positions[row] = at;
        }
        cursors[past] = at;
        return positions;
    }
}
