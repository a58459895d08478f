package dev.firesteel.source;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.type.StructField;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/// A file of a table.
///
/// @param partitionValues the boxed value that all its rows have in each partition column
/// @param notes what the table's log says of it, if there is one
public record DataFile(
        FileStatus status,
        List<@Nullable Object> partitionValues,
        @Nullable Notes notes) {
    /// What a log knows of a file. Such a file never changes.
    public interface Notes {
        boolean hasDeleted();

        ValueRange range(StructField column, Options options);

        /// Which of its rows, by number, do not count. Null if all do.
        @Nullable
        LongPredicate deleted() throws IOException;
    }

    public DataFile(FileStatus status, List<@Nullable Object> partitionValues) {
        this(status, partitionValues, null);
    }
}
