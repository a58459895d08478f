package dev.firesteel.operator;

import dev.firesteel.plan.Table;
import java.util.Map;

/// A table that can be read.
public interface Scannable extends Table {
    /// Plans the reading, on the driver, leaving out whatever the filters rule out.
    Source scan(ScanRequest request);

    /// What `explain` calls the scan.
    default String operatorName() {
        return "Scan";
    }

    /// Whether the table applies a request's filters itself. If not, it is given none.
    default boolean appliesFilters() {
        return false;
    }

    /// What `explain` says of the scan besides its columns, such as `PushedFilters`.
    default Map<String, String> explain(ScanRequest request) {
        return Map.of();
    }
}
