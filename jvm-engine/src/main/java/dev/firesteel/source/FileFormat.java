package dev.firesteel.source;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.plan.Statistics;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// A kind of file, with the options of one read or write. Implementations are records.
public interface FileFormat {
    /// The name that users give it.
    String name();

    Options options();

    /// Whether a column of this type can be read and written.
    boolean supports(DataType type);

    /// The columns of some files, of which there is at least one.
    StructType inferSchema(List<FileStatus> files);

    /// Refuses a schema that files of this kind cannot be read with.
    default void checkReadable(StructType schema) {
        Set<String> names = new HashSet<>();
        for (StructField field : schema.fields()) {
            if (!names.add(options().fold(field.name()))) throw FileErrors.duplicateColumn(field.name());
            if (!supports(field.type())) throw FileErrors.unsupportedType(name(), field.name(), field.type());
        }
    }

    /// Refuses a schema, or options, that files of this kind cannot be written with.
    default void checkWritable(StructType schema) {
        checkReadable(schema);
    }

    /// Estimates, for the columns of `schema`.
    Statistics statistics(List<FileStatus> files, StructType schema);

    /// Whether a file's metadata gives [#rows], and a [Sieve] is told each row's true number.
    default boolean countsRows() {
        return false;
    }

    default long rows(FileStatus file) {
        throw new UnsupportedOperationException(name());
    }

    /// What the writer of a file noted under a key.
    default @Nullable String note(FileStatus file, String key) {
        return null;
    }

    /// Cuts a file into pieces of work, in order, leaving out those that the request rules out.
    List<Split> split(FileStatus file, FileRequest request) throws IOException;

    /// Prepares one thread to read splits.
    ///
    /// @param buffers is told the size of the reader's buffers
    SplitReader open(FileRequest request, Metrics metrics, LongConsumer buffers);

    /// How the name of a written file ends.
    String extension();

    /// Begins a file.
    RowWriter create(OutputStream out, StructType schema) throws IOException;

    /// Part of a file, in the format's own units: rows or bytes.
    ///
    /// @param bytes about how much of the file it takes
    record Split(long start, long end, long bytes) {
        public static Split whole(FileStatus file) {
            return new Split(0, Long.MAX_VALUE, file.size());
        }
    }

    /// One thread's reading of splits, which may share buffers.
    interface SplitReader extends Closeable {
        /// Offers the split's rows to the sieve in order, and returns false as soon as the sieve does.
        boolean read(FileStatus file, Split split, Sieve sieve) throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
