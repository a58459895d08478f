package dev.firesteel.python.operator;

import dev.firesteel.python.wire.ChunkSize;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Ordering;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Regroups rows, among which equal keys are neighbours, into chunks of many groups.
///
/// A chunk ends between two groups where it can. A group too large for that is cut, and the chunk with its last piece
/// holds nothing else, so a worker that joins the pieces has to hold little more than that group.
final class GroupChunker {
    /// @param keys a row for each group
    /// @param ends where in `rows` each group ends
    /// @param cut whether the last group goes on in the next chunk
    record Chunk(Batch keys, int[] ends, Batch rows, boolean cut) {}

    private final List<DataType> keyTypes;
    private final List<DataType> rowTypes;
    private final ChunkSize limit;
    private final Consumer<Chunk> output;
    private BatchBuilder keys;
    private BatchBuilder rows;
    private int[] starts = new int[16];
    private @Nullable Batch lastKeys;
    private boolean continuesGroup;

    GroupChunker(List<DataType> keyTypes, List<DataType> rowTypes, ChunkSize limit, Consumer<Chunk> output) {
        this.keyTypes = keyTypes;
        this.rowTypes = rowTypes;
        this.limit = limit;
        this.output = output;
        keys = new BatchBuilder(keyTypes, 0);
        rows = new BatchBuilder(rowTypes, 0);
    }

    void add(Batch keyColumns, Batch batch) {
        Ordering.RowComparator within = Ordering.comparator(keyTypes, keyColumns.columns(), keyColumns.columns());
        boolean continues = lastKeys != null
                && Ordering.comparator(keyTypes, lastKeys.columns(), keyColumns.columns())
                                .compare(lastKeys.size() - 1, 0)
                        == 0;
        lastKeys = keyColumns;
        int copied = 0;
        for (int row = 0, end; row < batch.size(); row = end) {
            end = endOfRun(within, row, Math.min(batch.size(), row + Batch.ROWS));
            boolean startsGroup = row == 0 ? !continues : within.compare(row - 1, row) != 0;
            if (row - copied >= Batch.ROWS) {
                rows.appendRange(batch, copied, row);
                copied = row;
            }
            if (isFull(rows.size() + row - copied, startsGroup)) {
                rows.appendRange(batch, copied, row);
                copied = row;
                emit(!startsGroup);
            }
            if (startsGroup || keys.size() == 0) startGroup(keyColumns, row, rows.size() + row - copied);
        }
        rows.appendRange(batch, copied, batch.size());
    }

    void flush() {
        if (keys.size() > 0) emit(false);
    }

    /// The first row after `start` with another key, or `limit`. The steps double, so a long run takes few comparisons.
    private static int endOfRun(Ordering.RowComparator keys, int start, int limit) {
        int last = start;
        for (int step = 1; step > 0; ) {
            if (last + step < limit && keys.compare(start, last + step) == 0) {
                last += step;
                step *= 2;
            } else {
                step /= 2;
            }
        }
        return last + 1;
    }

    private boolean isFull(int size, boolean betweenGroups) {
        if (size == 0) return false;
        if (rows.retainedBytes() >= limit.bytes()) return true;
        return betweenGroups ? continuesGroup || size >= limit.rows() : size >= 2 * limit.rows();
    }

    private void startGroup(Batch keyColumns, int row, int start) {
        if (keys.size() == starts.length) starts = Arrays.copyOf(starts, 2 * starts.length);
        starts[keys.size()] = start;
        keys.appendRange(keyColumns, row, row + 1);
    }

    private void emit(boolean cut) {
        int[] ends = Arrays.copyOfRange(starts, 1, keys.size() + 1);
        ends[ends.length - 1] = rows.size();
        Chunk chunk = new Chunk(keys.build(), ends, rows.build(), cut);
        keys = new BatchBuilder(keyTypes, 0);
        rows = new BatchBuilder(rowTypes, rows.retainedBytes() < limit.bytes() / 2 ? rows.size() + Batch.ROWS : 0);
        continuesGroup = cut;
        output.accept(chunk);
    }
}
