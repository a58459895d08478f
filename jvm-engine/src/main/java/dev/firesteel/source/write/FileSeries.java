package dev.firesteel.source.write;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Attribute;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystem;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.RowWriter;
import dev.firesteel.vector.Batch;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/// The files that one task writes into one folder, one after the other.
final class FileSeries implements Closeable {
    private final WriteStep step;
    private final String folder;
    private final int partition;
    private final Metrics metrics;
    private final long mostRows;
    private int files;
    private long rows;
    private @Nullable Open open;

    private record Open(String path, OutputStream stream, RowWriter writer) {}

    FileSeries(WriteStep step, String folder, int partition, Metrics metrics) {
        this.step = step;
        this.folder = folder;
        this.partition = partition;
        this.metrics = metrics;
        int limit = step.layout().format().options().get("maxRecordsPerFile", Keys.MAX_RECORDS_PER_FILE);
        mostRows = limit > 0 ? limit : Long.MAX_VALUE;
    }

    boolean isOpen() {
        return open != null;
    }

    long bufferedBytes() {
        return open == null ? 0 : open.writer().bufferedBytes();
    }

    void write(Batch batch) throws IOException {
        metrics.add(Metric.OUTPUT_ROWS, batch.size());
        int from = 0;
        do {
            if (open == null) open = beginFile();
            int count = (int) Math.min(batch.size() - from, mostRows - rows);
            if (count > 0) open.writer().write(batch.slice(from, count));
            from += count;
            rows += count;
            if (rows == mostRows) endFile();
        } while (from < batch.size());
    }

    void flush() throws IOException {
        if (open != null) open.writer().flush();
    }

    void endFile() throws IOException {
        if (open == null) return;
        String path = open.path();
        open.writer().finish();
        close();
        FileSystem storage = FileSystems.of(path);
        if (step.durably()) storage.sync(path);
        FileStatus written = storage.status(path);
        if (written != null) metrics.add(Metric.OUTPUT_BYTES, written.size());
    }

    @Override
    public void close() throws IOException {
        Open closing = open;
        open = null;
        rows = 0;
        if (closing != null) closing.stream().close();
    }

    private Open beginFile() throws IOException {
        FileFormat format = step.layout().format();
        String unique = "-" + step.id() + "-c" + padded(files++, 3);
        String name = "part-" + padded(partition, 5)
                + (files == 1 && format.options().flag("firesteel.rddNames", false)
                        ? format.extension().replace(".txt", "")
                        : unique + format.extension());
        String path = FilePaths.child(folder, name);
        OutputStream stream = new BufferedOutputStream(FileSystems.of(path).create(path), 32 << 10);
        try {
            return new Open(
                    path,
                    stream,
                    format.create(stream, Attribute.schema(step.layout().stored())));
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    private static String padded(int number, int digits) {
        return "0".repeat(Math.max(0, digits - Integer.toString(number).length())) + number;
    }
}
