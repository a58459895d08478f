package dev.firesteel.source.write;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What may become of the rows that a table has, when others are written to it.
public interface FolderWrite {
    void save(SaveMode mode);

    /// Replaces the partitions that have these values, given as text, in some of their columns.
    void replacePartitions(Map<String, @Nullable String> values);
}
