package dev.firesteel.source.parquet;

import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.plan.Statistics;
import dev.firesteel.source.Concurrently;
import dev.firesteel.source.ValueRange;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// Estimates a table's size and the ranges of its columns from the footers of some of its files.
final class FooterStatistics {
    private static final int MOST_FOOTERS = 32;

    private FooterStatistics() {}

    static Statistics estimate(ParquetFormat format, List<FileStatus> files, StructType schema) {
        List<Footer> footers = new ArrayList<>();
        double sampledBytes = 0;
        for (FileStatus file : Concurrently.spread(files, MOST_FOOTERS)) {
            try {
                footers.add(Footers.of(file));
                sampledBytes += (double) file.size();
            } catch (QueryException thatTheScanWillReport) {
                // The other files will do for an estimate.
            }
        }
        double bytes = files.stream().mapToDouble(FileStatus::size).sum();
        double rows = footers.stream().mapToDouble(Footer::rows).sum();
        double total = footers.isEmpty() ? 0 : rows * (bytes / sampledBytes);
        return new Statistics(
                total,
                bytes,
                column -> estimate(format, footers, schema.fields().get(column), total));
    }

    private static Statistics.Column estimate(
            ParquetFormat format, List<Footer> footers, StructField column, double tableRows) {
        DataType type = column.type();
        VectorBuilder bounds = VectorBuilder.of(type, 16);
        boolean bounded = true;
        double rows = 0;
        double nulls = 0;
        ColumnMetaData largest = null;
        String pathOfLargest = "";
        for (Footer footer : footers) {
            Shape shape;
            try {
                shape = new Shapes(footer, format).of(column);
            } catch (QueryException thatTheScanWillReport) {
                return Statistics.Column.UNKNOWN;
            }
            for (RowGroup group : footer.rowGroups()) {
                ValueRange range = Bounds.of(footer, shape, group);
                rows += (double) group.num_rows;
                if (range.bounds() != null) bounds.appendAll(range.bounds());
                else bounded &= !range.mayHaveValues();
                if (!range.mayHaveValues()) {
                    nulls += (double) group.num_rows;
                } else if (shape instanceof StoredColumn stored) {
                    ColumnMetaData chunk = group.columns.get(stored.leaf().column()).meta_data;
                    if (chunk.statistics != null) nulls += (double) chunk.statistics.null_count;
                    if (largest == null || chunk.num_values > largest.num_values) {
                        largest = chunk;
                        pathOfLargest = footer.path();
                    }
                }
            }
        }
        FlatVector values = bounds.build();
        double distinct = largest == null
                ? Double.NaN
                : DistinctCounts.estimate(pathOfLargest, largest, tableRows, isClustered(type, values));
        double nullFraction = rows == 0 ? 0 : nulls / rows;
        if (!bounded || values.size() == 0) return new Statistics.Column(null, null, nullFraction, distinct);
        FlatVector range = Extremes.of(type, values);
        return new Statistics.Column(
                Values.get(range, type, ValueRange.MIN),
                Values.get(range, type, ValueRange.MAX),
                nullFraction,
                distinct);
    }

    /// Whether most chunks lie to one side of the chunk before them.
    ///
    /// @param bounds each chunk's minimum and then its maximum
    private static boolean isClustered(DataType type, FlatVector bounds) {
        Ordering.RowComparator order = Ordering.comparator(type, bounds, bounds);
        int apart = 0;
        for (int min = 2; min < bounds.size(); min += 2) {
            boolean beside = order.compare(min, min - 1) >= 0 || order.compare(min + 1, min - 2) <= 0;
            if (beside && order.compare(min, min + 1) != 0) apart++;
        }
        return 4 * apart > bounds.size() - 2;
    }
}
