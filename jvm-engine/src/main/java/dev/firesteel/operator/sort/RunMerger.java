package dev.firesteel.operator.sort;

import dev.firesteel.operator.Operator;
import dev.firesteel.shuffle.Block;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Rows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Merges sorted runs, with ties going to the earlier run.
///
/// It works a block at a time, not a row at a time. Of the runs' current blocks, one ends first, and no later block
/// can hold a row before that end. So the rows up to it are taken from every run and sorted together.
final class RunMerger {
    private final RowOrder order;
    private final List<Cursor> cursors = new ArrayList<>();

    private static final class Cursor {
        final Iterator<Block> blocks;
        Batch block;
        int row;

        Cursor(List<Block> run) {
            blocks = run.iterator();
            block = blocks.next().read();
        }

        int last() {
            return block.size() - 1;
        }
    }

    RunMerger(RowOrder order, List<List<Block>> runs) {
        this.order = order;
        for (List<Block> run : runs) cursors.add(new Cursor(run));
    }

    void pushAll(Operator next) {
        while (!cursors.isEmpty()) {
            if (!next.pushInSlices(order.sort(takeRound(), Long.MAX_VALUE))) return;
        }
    }

    private List<Batch> takeRound() {
        Cursor first = cursors.getFirst();
        for (Cursor cursor : cursors) {
            if (order.comparator(cursor.block, first.block).compare(cursor.last(), first.last()) < 0) first = cursor;
        }
        List<Batch> pieces = new ArrayList<>();
        boolean takesTies = true;
        for (Cursor cursor : cursors) {
            int end = countUpTo(cursor, first, takesTies);
            if (end > cursor.row) pieces.add(cursor.block.slice(cursor.row, end - cursor.row));
            cursor.row = end;
            takesTies &= cursor != first;
        }
        if (first.blocks.hasNext()) {
            first.block = first.blocks.next().read();
            first.row = 0;
        } else {
            cursors.remove(first);
        }
        return pieces;
    }

    /// Where the rows of a block that belong before the end of `bound`'s block stop.
    private int countUpTo(Cursor cursor, Cursor bound, boolean takesTies) {
        Ordering.RowComparator comparator = order.comparator(cursor.block, bound.block);
        int limit = takesTies ? 1 : 0;
        return Rows.firstWhere(cursor.row, cursor.block.size(), row -> comparator.compare(row, bound.last()) >= limit);
    }
}
