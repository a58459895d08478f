package dev.firesteel.operator;

import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Statistics;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Rows that the driver holds, such as those of `createDataFrame`.
///
/// @param starts the number of each batch's first row, and then the number of rows
public record BatchTable(StructType schema, List<Batch> batches, long[] starts, int partitions) implements Scannable {
    public static BatchTable of(StructType schema, List<Batch> batches, int partitions) {
        List<Batch> filled = batches.stream().filter(batch -> batch.size() > 0).toList();
        long[] starts = new long[filled.size() + 1];
        for (int at = 0; at < filled.size(); at++)
            starts[at + 1] = starts[at] + filled.get(at).size();
        return new BatchTable(schema, filled, starts, partitions);
    }

    @Override
    public String describe() {
        return "LocalTable";
    }

    @Override
    public boolean knowsPositions() {
        return true;
    }

    @Override
    public Statistics statistics() {
        double bytes = 0;
        for (Batch batch : batches) bytes += batch.retainedBytes();
        return Statistics.of((double) rows(), bytes);
    }

    @Override
    public Optional<Batch> sample(List<Integer> columns) {
        List<DataType> types = columns.stream()
                .map(column -> column == Scan.POSITION
                        ? Atomic.LONG
                        : schema.fields().get(column).type())
                .toList();
        long[] picked = RowRange.sample(rows());
        BatchBuilder sample = new BatchBuilder(types, picked.length);
        for (int index = 0, next = 0; next < picked.length; index++) {
            int[] rows = new int[Math.min(picked.length, batches.get(index).size())];
            int count = 0;
            while (next < picked.length && picked[next] < starts[index + 1]) {
                rows[count++] = (int) (picked[next++] - starts[index]);
            }
            if (count > 0) sample.appendRows(columnsOf(batches.get(index), columns, starts[index]), rows, 0, count);
        }
        return Optional.of(sample.build());
    }

    @Override
    public Source scan(ScanRequest request) {
        return read(request.columns());
    }

    /// Reads these positions of the schema, or `Scan.POSITION`.
    public Source read(List<Integer> columns) {
        return new Reading(this, columns);
    }

    /// The columns that a scan asks for, from a batch of all of them whose first row has this ordinal.
    public static Batch columnsOf(Batch batch, List<Integer> columns, long ordinal) {
        Vector[] vectors = new Vector[columns.size()];
        for (int at = 0; at < vectors.length; at++) {
            int column = columns.get(at);
            vectors[at] =
                    column == Scan.POSITION ? WordVector.sequence(ordinal, 1, batch.size()) : batch.column(column);
        }
        return new Batch(vectors, batch.size());
    }

    private long rows() {
        return starts[batches.size()];
    }

    private record Reading(BatchTable table, List<Integer> columns) implements Source {
        @Override
        public List<RowRange> morsels() {
            return RowRange.split(table.rows(), table.partitions);
        }

        @Override
        public int partitions() {
            return table.partitions;
        }

        @Override
        public Reader open(TaskContext task) {
            return (morsel, next) -> read((RowRange) morsel, next);
        }

        private boolean read(RowRange range, Operator next) {
            for (long row = range.from(); row < range.to(); ) {
                int found = Arrays.binarySearch(table.starts, row);
                int index = found >= 0 ? found : -found - 2;
                int count = (int) Math.min(Batch.ROWS, Math.min(range.to(), table.starts[index + 1]) - row);
                Batch slice = table.batches.get(index).slice((int) (row - table.starts[index]), count);
                if (!next.push(columnsOf(slice, columns, row))) return false;
                row += count;
            }
            return true;
        }
    }
}
