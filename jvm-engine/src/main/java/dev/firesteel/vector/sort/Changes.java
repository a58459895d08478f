package dev.firesteel.vector.sort;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.WordVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds where the key changes in a stream of sorted batches.
public final class Changes {
    private final List<DataType> types;
    private @Nullable Batch previous;

    public Changes(List<DataType> types) {
        this.types = types;
    }

    /// Sets `marks[row]` to `mark` for each row whose key differs from that of the row before it, which may be in the
    /// batch before. The stream's first row always differs.
    public void mark(Batch keys, long[] marks, long mark) {
        int size = keys.size();
        if (previous == null
                || Ordering.comparator(types, previous.columns(), keys.columns())
                                .compare(previous.size() - 1, 0)
                        != 0) {
            marks[0] = mark;
        }
        for (int column = 0; column < types.size(); column++) {
            FlatVector values = keys.column(column).flat();
            if (values instanceof WordVector plain
                    && !plain.mayHaveNulls()
                    && plain.highWords() == null
                    && !types.get(column).isFloating()) {
                long[] words = plain.words();
                for (int row = 1; row < size; row++) marks[row] = words[row] != words[row - 1] ? mark : marks[row];
            } else {
                Ordering.RowComparator comparator = Ordering.comparator(types.get(column), values, values);
                for (int row = 1; row < size; row++) {
                    if (comparator.compare(row - 1, row) != 0) marks[row] = mark;
                }
            }
        }
        previous = keys;
    }
}
