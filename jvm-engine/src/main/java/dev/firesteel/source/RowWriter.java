package dev.firesteel.source;

import dev.firesteel.vector.Batch;
import java.io.IOException;

/// Encodes the rows of one file. It does not own the stream that it writes to.
public interface RowWriter {
    void write(Batch batch) throws IOException;

    /// How much memory holds rows that are not written yet.
    default long bufferedBytes() {
        return 0;
    }

    /// Writes those rows, at some cost to the file's quality.
    default void flush() throws IOException {}

    /// Writes whatever ends the file.
    void finish() throws IOException;
}
