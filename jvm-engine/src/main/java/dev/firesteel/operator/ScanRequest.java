package dev.firesteel.operator;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;

/// What to read from a table.
///
/// @param columns positions in the table's schema, or `Scan.POSITION`
/// @param attributes the names of those columns in the filters
/// @param outputCount how many of the columns to emit; the rest are only for the filters
/// @param filters deterministic conditions that every emitted row must meet. One that can fail must see only rows that
///     met those before it.
/// @param runtimeFilters conditions that later joins will apply anyway, so each may be used or dropped
/// @param parallelism how many threads will share the morsels
public record ScanRequest(
        List<Integer> columns,
        List<Attribute> attributes,
        int outputCount,
        List<Expression> filters,
        List<RuntimeFilter> runtimeFilters,
        int parallelism,
        Settings settings) {}
