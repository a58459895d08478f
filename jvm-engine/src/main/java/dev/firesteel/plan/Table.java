package dev.firesteel.plan;

import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import java.util.List;
import java.util.Optional;

/// Rows that a [Scan] reads. An implementation is a record that also implements `operator.Scannable`.
public interface Table {
    /// How plans show it, such as `parquet file:/data/events`.
    String describe();

    StructType schema();

    /// May read metadata, but no data. Asked for many times while a query is optimized.
    Statistics statistics();

    /// A few thousand rows of these columns, the same ones for any columns, spread over the table where that is cheap.
    default Optional<Batch> sample(List<Integer> columns) {
        return Optional.empty();
    }

    /// Whether a scan can give the column [Scan#FILE_FACTS].
    default boolean hasFiles() {
        return false;
    }

    /// Whether a scan can give the column [Scan#POSITION].
    default boolean knowsPositions() {
        return false;
    }
}
