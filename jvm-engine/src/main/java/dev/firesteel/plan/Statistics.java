package dev.firesteel.plan;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// What is known of a table without reading it. All figures are estimates, and no result may depend on them.
///
/// @param columns gives what is known of the column at a position of the schema
public record Statistics(double rows, double bytes, IntFunction<Column> columns) {
    /// @param min boxed as a literal is; null if unknown, as is `max`
    /// @param distinct how many different values there are; NaN if unknown
    public record Column(@Nullable Object min, @Nullable Object max, double nullFraction, double distinct) {
        public static final Column UNKNOWN = new Column(null, null, 0, Double.NaN);
    }

    public static Statistics of(double rows, double bytes) {
        return new Statistics(rows, bytes, column -> Column.UNKNOWN);
    }
}
