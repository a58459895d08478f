package dev.firesteel.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The result of `ANALYZE TABLE`.
///
/// @param fingerprint of the files that were read; the figures are stale once the table has others
/// @param rows -1 if they were not counted
public record TableStatistics(String fingerprint, long bytes, long rows, Map<String, Column> columns) {
    /// @param min cast to a string; null for text and where there are no values, as is `max`
    public record Column(
            @Nullable String min,
            @Nullable String max,
            long nulls,
            long distinct,
            long averageLength,
            long maxLength) {}
}
