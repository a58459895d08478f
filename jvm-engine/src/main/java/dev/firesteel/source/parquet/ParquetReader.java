package dev.firesteel.source.parquet;

import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.InputFile;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.ColumnReader;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileRequest;
import dev.firesteel.source.MeteredFile;
import dev.firesteel.source.Sieve;
import dev.firesteel.source.Skipping;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// One thread's reading of Parquet splits. A split that goes on where the last one ended finds its pages still open.
final class ParquetReader implements FileFormat.SplitReader {
    private final ParquetFormat format;
    private final FileRequest request;
    private final Metrics metrics;
    private final LongConsumer memory;
    private final Buffers buffers = Buffers.borrow();
    private @Nullable OpenFile file;
    private @Nullable OpenGroup group;
    /// The first row of the open row group that has not been offered.
    private long reached;

    private record OpenFile(FileStatus status, InputFile input, FileColumns columns) {}

    /// @param wanted the runs of rows that the page indexes do not rule out
    private record OpenGroup(RowGroup metadata, ColumnReader[] readers, List<PageSkipping.Run> wanted, int batchRows) {}

    ParquetReader(ParquetFormat format, FileRequest request, Metrics metrics, LongConsumer memory) {
        this.format = format;
        this.request = request;
        this.metrics = metrics;
        this.memory = memory;
    }

    @Override
    public boolean read(FileStatus status, FileFormat.Split split, Sieve sieve) throws IOException {
        OpenFile open = open(status);
        long start = 0;
        for (RowGroup metadata : open.columns().footer().rowGroups()) {
            long from = Math.max(start, split.start());
            long to = Math.min(start + metadata.num_rows, split.end());
            if (from < to && !readGroup(open, metadata, start, from, to, sieve)) return false;
            start += metadata.num_rows;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        closeFile();
        buffers.giveBack();
    }

    private void closeFile() throws IOException {
        OpenFile closing = file;
        file = null;
        group = null;
        if (closing != null) closing.input().close();
    }

    private OpenFile open(FileStatus status) throws IOException {
        if (file != null && file.status().equals(status)) return file;
        closeFile();
        InputFile input = MeteredFile.open(status, metrics);
        try {
            file = new OpenFile(status, input, new FileColumns(Footers.of(status, input), request, format));
            return file;
        } finally {
            if (file == null) input.close();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the metadata's content would be slow, and mean the same.
    private boolean readGroup(OpenFile open, RowGroup metadata, long start, long from, long to, Sieve sieve)
            throws IOException {
        Skipping.Ranges ranges = open.columns().rangesIn(metadata);
        if (!request.skipping().mayMatch(ranges)) {
            metrics.add(Metric.ROW_GROUPS_SKIPPED, 1);
            return true;
        }
        if (from == start) metrics.add(Metric.ROW_GROUPS_READ, 1);
        OpenGroup current = group;
        if (current == null || current.metadata() != metadata || reached > from) {
            buffers.reclaim();
            current = new OpenGroup(
                    metadata,
                    open.columns().open(metadata, start, open.input(), buffers),
                    PageSkipping.wantedRows(open.columns(), metadata, request, ranges, open.input()),
                    open.columns().batchRows(metadata));
        }
        // After a failure, the readers are in no state to go on.
        group = null;
        sieve.assume(ranges);
        for (PageSkipping.Run run : current.wanted()) {
            long end = Math.min(to, start + run.end());
            for (long row = Math.max(from, start + run.start()); row < end; row += current.batchRows()) {
                if (!sieve.offer(current.readers(), row, (int) Math.min(current.batchRows(), end - row))) return false;
            }
        }
        memory.accept(buffers.retainedBytes());
        group = current;
        reached = to;
        return true;
    }
}
