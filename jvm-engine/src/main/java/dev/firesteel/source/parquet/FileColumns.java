package dev.firesteel.source.parquet;

import dev.firesteel.expression.Attribute;
import dev.firesteel.fs.InputFile;
import dev.firesteel.source.ColumnReader;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.Skipping;
import dev.firesteel.source.ValueRange;
import dev.firesteel.vector.Batch;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// The columns of a request, as one file stores them.
final class FileColumns {
    private final Footer footer;
    private final FileRequest request;
    private final Shape[] shapes;

    FileColumns(Footer footer, FileRequest request, ParquetFormat format) {
        this.footer = footer;
        this.request = request;
        Shapes matcher = new Shapes(footer, format);
        shapes = new Shape[request.columns().size()];
        Arrays.setAll(shapes, column -> matcher.of(request.field(column)));
    }

    Footer footer() {
        return footer;
    }

    /// Null if the file does not store the column, or if it is nested.
    @Nullable
    StoredColumn flat(Attribute column) {
        int position = request.attributes().indexOf(column);
        return position >= 0 && shapes[position] instanceof StoredColumn stored ? stored : null;
    }

    Skipping.Ranges rangesIn(RowGroup group) {
        ValueRange[] known = new ValueRange[shapes.length];
        return column -> {
            int position = request.attributes().indexOf(column);
            if (position < 0) return ValueRange.UNKNOWN;
            if (known[position] == null) known[position] = Bounds.of(footer, shapes[position], group);
            return known[position];
        };
    }

    /// A reader for each column of a row group.
    ///
    /// @param firstRow the number that its first row has in the file
    ColumnReader[] open(RowGroup group, long firstRow, InputFile file, Buffers buffers) {
        Function<StoredColumn, Chunk> chunks =
                column -> new Chunk(column, group.columns.get(column.leaf().column()).meta_data, file, buffers);
        ColumnReader[] readers = new ColumnReader[shapes.length];
        Arrays.setAll(readers, column -> switch (shapes[column]) {
            case Shape.Missing missing -> ColumnReader.constant(missing.type(), null);
            case StoredColumn stored -> new FlatColumn(chunks.apply(stored), firstRow);
            case Shape.Struct _, Shape.Array _ -> new NestedColumn(shapes[column], chunks, firstRow);
        });
        return readers;
    }

    /// How many rows of a row group make a batch: fewer than usual if they are very wide.
    int batchRows(RowGroup group) {
        long bytes = 0;
        for (Shape shape : shapes) bytes += bytesOf(shape, group);
        return Math.clamp((long) ((8 << 20) * (double) group.num_rows / (bytes + 1)), 1, Batch.ROWS);
    }

    private static long bytesOf(Shape shape, RowGroup group) {
        return switch (shape) {
            case Shape.Missing _ -> 0;
            case StoredColumn stored -> {
                var chunk = group.columns.get(stored.leaf().column()).meta_data;
                yield Math.max(chunk.total_uncompressed_size, Integer.BYTES * chunk.num_values);
            }
            case Shape.Array array -> bytesOf(array.element(), group);
            case Shape.Struct struct ->
                struct.members().stream()
                        .mapToLong(member -> bytesOf(member, group))
                        .sum();
        };
    }
}
