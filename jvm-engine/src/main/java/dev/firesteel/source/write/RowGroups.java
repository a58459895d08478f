package dev.firesteel.source.write;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Hashing;
import dev.firesteel.vector.Ordering;
import java.util.List;

/// The rows of one batch, grouped by equal keys. Group `g` is `rows[starts[g] .. starts[g + 1])`, in ascending order.
record RowGroups(int count, int[] firstRows, int[] starts, int[] rows) {
    static RowGroups of(List<DataType> types, Batch keys) {
        int size = keys.size();
        long[] hashes = Hashing.hashRows(types, keys.columns(), size);
        Ordering.RowComparator order = Ordering.comparator(types, keys.columns(), keys.columns());
        int[] slots = new int[4 * Integer.highestOneBit(size)];
        int[] firstRows = new int[size];
        int[] groupOf = new int[size];
        int[] starts = new int[size + 2];
        int count = 0;
        for (int row = 0; row < size; row++) {
            int slot = (int) (hashes[row] >>> 33) & (slots.length - 1);
            while (slots[slot] != 0 && order.compare(firstRows[slots[slot] - 1], row) != 0)
                slot = (slot + 1) & (slots.length - 1);
            if (slots[slot] == 0) {
                firstRows[count] = row;
                slots[slot] = ++count;
            }
            groupOf[row] = slots[slot] - 1;
            starts[groupOf[row] + 2]++;
        }
        for (int group = 0; group < count; group++) starts[group + 2] += starts[group + 1];
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) rows[starts[groupOf[row] + 1]++] = row;
        return new RowGroups(count, firstRows, starts, rows);
    }
}
