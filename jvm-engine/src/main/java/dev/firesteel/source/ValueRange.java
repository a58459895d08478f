package dev.firesteel.source;

import dev.firesteel.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/// What a file's metadata promises about one column in a run of rows.
///
/// @param bounds two rows: no value but NaN is below the first or above the second. Null if that is not known.
public record ValueRange(@Nullable FlatVector bounds, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ValueRange UNKNOWN = new ValueRange(null, true, true);
    public static final ValueRange ALL_NULL = new ValueRange(null, true, false);
    public static final int MIN = 0;
    public static final int MAX = 1;
}
