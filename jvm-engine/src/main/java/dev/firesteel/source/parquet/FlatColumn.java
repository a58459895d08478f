package dev.firesteel.source.parquet;

import dev.firesteel.source.ColumnReader;
import dev.firesteel.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Reads a column that is in no list or struct. A page with none of the rows asked for is never decompressed.
final class FlatColumn implements ColumnReader {
    private final Chunk chunk;
    private final long firstRow;

    /// @param firstRow the number in the file of the chunk's first row
    FlatColumn(Chunk chunk, long firstRow) {
        this.firstRow = firstRow;
        this.chunk = chunk;
    }

    @Override
    public Vector read(long inFile, int count) throws IOException {
        long first = inFile - firstRow;
        List<Vector> pieces = new ArrayList<>(2);
        for (long row = first; row < first + count; row = chunk.pageEnd()) {
            chunk.seek(row);
            int length = (int) (Math.min(first + count, chunk.pageEnd()) - row);
            pieces.add(chunk.page().read((int) (row - chunk.pageStart()), length));
        }
        return chunk.join(pieces);
    }

    @Override
    public Vector pick(long inFile, int[] rows, int count) throws IOException {
        long first = inFile - firstRow;
        List<Vector> pieces = new ArrayList<>(2);
        for (int from = 0; from < count; ) {
            chunk.seek(first + rows[from]);
            int to = count;
            if (first + rows[count - 1] >= chunk.pageEnd()) {
                int found = Arrays.binarySearch(rows, from, count, (int) (chunk.pageEnd() - first));
                to = found < 0 ? ~found : found;
            }
            pieces.add(chunk.page().pick(rows, from, to, (int) (first - chunk.pageStart())));
            from = to;
        }
        return chunk.join(pieces);
    }
}
