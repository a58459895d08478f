package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import java.util.List;

/// Copies rows of many batches into one.
public final class BatchBuilder {
    private final StructBuilder columns;

    public BatchBuilder(List<DataType> types, int capacity) {
        columns = new StructBuilder(types, capacity);
    }

    /// One batch with a copy of all the rows.
    public static Batch concat(List<DataType> types, List<Batch> batches) {
        long rows = 0;
        for (Batch batch : batches) rows += batch.size();
        BatchBuilder builder = new BatchBuilder(types, Rows.checkedSize(rows));
        for (Batch batch : batches) builder.appendAll(batch);
        return builder.build();
    }

    public int size() {
        return columns.size;
    }

    public void appendAll(Batch batch) {
        for (int column = 0; column < batch.width(); column++) {
            columns.field(column).appendAll(batch.column(column));
        }
        columns.size += batch.size();
    }

    /// Appends the batch's rows `rows[from .. to)`.
    public void appendRows(Batch batch, int[] rows, int from, int to) {
        for (int column = 0; column < batch.width(); column++) {
            columns.field(column).appendRows(batch.column(column), rows, from, to);
        }
        columns.size += to - from;
    }

    /// Appends a row of nulls.
    public void appendNulls() {
        columns.appendFiller();
    }

    public Batch build() {
        return new Batch(columns.build().fields(), size());
    }

    public long retainedBytes() {
        return columns.retainedBytes();
    }
}
