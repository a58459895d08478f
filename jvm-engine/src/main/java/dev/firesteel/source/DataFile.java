package dev.firesteel.source;

import dev.firesteel.fs.FileStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A file of a table.
///
/// @param partitionValues the boxed value that all its rows have in each partition column
public record DataFile(FileStatus status, List<@Nullable Object> partitionValues) {}
