package dev.firesteel.source;

import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// An open file whose reads are counted. A small one is fetched whole, in one read.
public final class MeteredFile implements InputFile {
    private static final int SMALL = 128 << 10;

    private final InputFile file;
    private final Metrics metrics;
    private byte @Nullable [] content;

    private MeteredFile(InputFile file, Metrics metrics) {
        this.file = file;
        this.metrics = metrics;
    }

    public static InputFile open(FileStatus status, Metrics metrics) throws IOException {
        return new MeteredFile(FileSystems.of(status.path()).open(status.path()), metrics);
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public void read(long position, byte[] buffer, int at, int length) throws IOException {
        metrics.add(Metric.INPUT_BYTES, length);
        if (size() > SMALL || position + length > size()) {
            file.read(position, buffer, at, length);
            return;
        }
        if (content == null) content = file.read(0, (int) size());
        System.arraycopy(content, (int) position, buffer, at, length);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
