package dev.firesteel.source.parquet;

import dev.firesteel.expression.Attribute;
import dev.firesteel.fs.InputFile;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.MalformedFileException;
import dev.firesteel.source.Skipping;
import dev.firesteel.source.ValueRange;
import dev.firesteel.vector.Batch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/// Uses a row group's page indexes to find the rows that may meet a scan's conditions.
final class PageSkipping {
    /// A shorter row group has too few pages to repay reading its indexes.
    private static final int LEAST_ROWS = 2 * Batch.ROWS;

    /// The rows from `start` up to `end`, counted from the start of the row group.
    record Run(long start, long end) {}

    private PageSkipping() {}

    /// @param ranges what is known of the whole row group
    static List<Run> wantedRows(
            FileColumns columns, RowGroup group, FileRequest request, Skipping.Ranges ranges, InputFile file)
            throws IOException {
        List<Run> excluded = new ArrayList<>();
        for (Attribute column : group.num_rows < LEAST_ROWS ? List.<Attribute>of() : request.attributes()) {
            StoredColumn stored = columns.flat(column);
            if (stored == null || !columns.footer().ordersByType(stored.leaf())) continue;
            ColumnChunk chunk = group.columns.get(stored.leaf().column());
            if (chunk.column_index_length <= 0
                    || chunk.offset_index_length <= 0
                    || !request.skipping().mayGainFrom(column, ranges)) {
                continue;
            }
            ColumnIndex index = Util.readColumnIndex(bytes(file, chunk.column_index_offset, chunk.column_index_length));
            List<PageLocation> pages = null;
            for (int page = 0; page < index.null_pages.size(); page++) {
                ValueRange range = Bounds.ofPage(stored, index, page);
                if (request.skipping().mayMatch(other -> other.equals(column) ? range : ranges.of(other))) continue;
                if (pages == null) {
                    pages = Util.readOffsetIndex(bytes(file, chunk.offset_index_offset, chunk.offset_index_length))
                            .page_locations;
                }
                long end = page + 1 < pages.size() ? pages.get(page + 1).first_row_index : group.num_rows;
                excluded.add(new Run(pages.get(page).first_row_index, end));
            }
        }
        return complement(excluded, group.num_rows);
    }

    private static List<Run> complement(List<Run> excluded, long rows) {
        if (excluded.size() > 1) excluded.sort(Comparator.comparingLong(Run::start));
        List<Run> wanted = new ArrayList<>();
        long from = 0;
        for (Run run : excluded) {
            if (run.start() > from) wanted.add(new Run(from, run.start()));
            from = Math.max(from, run.end());
        }
        if (from < rows) wanted.add(new Run(from, rows));
        return wanted;
    }

    private static InputStream bytes(InputFile file, long position, int length) throws IOException {
        if (position < 0 || position + length > file.size())
            throw new MalformedFileException("a page index is out of place");
        return new ByteArrayInputStream(file.read(position, length));
    }
}
