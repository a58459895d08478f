package dev.firesteel.operator.window;

import dev.firesteel.vector.Batch;
import org.jspecify.annotations.Nullable;

/// For each row of one block, where its partition and its peers begin and end in the [Run].
final class Places {
    final Batch rows;
    final long first;
    final long[] partitionStart;
    final long[] partitionEnd;
    final long[] peersStart;
    final long[] peersEnd;

    /// @param before those of the block before
    /// @param seesPeers if not, peers are not marked, and each partition counts as one group of them
    Places(Run run, int block, @Nullable Places before, boolean seesPeers) {
        rows = run.read(block);
        first = run.start(block);
        long[] marks = rows.column(rows.width() - 1).asWords().words();
        partitionStart =
                starts(marks, Run.NEW_PARTITION, before == null ? 0 : before.partitionStart[before.size() - 1]);
        peersStart = !seesPeers
                ? partitionStart
                : starts(marks, Run.NEW_PEERS, before == null ? 0 : before.peersStart[before.size() - 1]);
        partitionEnd = ends(marks, Run.NEW_PARTITION, run.markAfter(block, Run.NEW_PARTITION));
        peersEnd = !seesPeers ? partitionEnd : ends(marks, Run.NEW_PEERS, run.markAfter(block, Run.NEW_PEERS));
    }

    int size() {
        return rows.size();
    }

    private long[] starts(long[] marks, long mark, long carried) {
        long[] starts = new long[size()];
        long start = carried;
        for (int row = 0; row < starts.length; row++) {
            if (marks[row] >= mark) start = first + row;
            starts[row] = start;
        }
        return starts;
    }

    private long[] ends(long[] marks, long mark, long carried) {
        long[] ends = new long[size()];
        long end = carried;
        for (int row = ends.length - 1; row >= 0; row--) {
            ends[row] = end;
            if (marks[row] >= mark) end = first + row;
        }
        return ends;
    }
}
