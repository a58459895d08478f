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
        int size = Rows.checkedSize(rows);
        Vector[] columns = new Vector[types.size()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = concat(types.get(column), batches, column, size).build();
        }
        return new Batch(columns, size);
    }

    /// A builder that starts with a copy of one column of all the batches.
    public static VectorBuilder concat(DataType type, List<Batch> batches, int column, int capacity) {
        VectorBuilder builder = VectorBuilder.of(type, capacity);
        if (builder instanceof BytesBuilder bytes) {
            long total = 0;
            for (Batch batch : batches) total += Footprint.of(batch.column(column)) - 8L * batch.size();
            bytes.reserveBytes(total);
        }
        for (Batch batch : batches) builder.appendAll(batch.column(column));
        return builder;
    }

    /// The same rows, fit to be kept: a column is copied if it holds on to much more than its own values.
    public static Batch compact(List<DataType> types, Batch batch) {
        Vector[] columns = batch.columns().clone();
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].retainedBytes() > Footprint.of(columns[column]) * 5 / 4) {
                columns[column] = concat(types.get(column), List.of(batch), column, batch.size())
                        .build();
            }
        }
        return new Batch(columns, batch.size());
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

    /// Appends the batch's rows from `from` up to `to`.
    public void appendRange(Batch batch, int from, int to) {
        for (int column = 0; column < batch.width(); column++) {
            columns.field(column).appendRange(batch.column(column), from, to);
        }
        columns.size += to - from;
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
