package dev.firesteel.api;

import dev.firesteel.optimizer.Estimator;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.planner.PlanText;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// The text of `explain`, under Spark's headings.
final class Explanation {
    private Explanation() {}

    static String of(QueryExecution query, String mode) {
        return switch (mode.toLowerCase(Locale.ROOT)) {
            case "simple" -> physical(query);
            case "extended" -> extended(query);
            case "cost" -> cost(query);
            case "formatted" -> section("Physical Plan", PlanText.formatted(query.operators()));
            case "codegen" ->
                "Found 0 WholeStageCodegen subtrees: operators call loops that were generated with the engine.\n"
                        + physical(query);
            default ->
                throw ApiErrors.ARGUMENT.with(
                        "parameter",
                        "The mode",
                        "expected",
                        "simple, extended, formatted, cost or codegen",
                        "value",
                        mode);
        };
    }

    /// Names are resolved as a query is built, so the parsed plan is the analyzed one.
    private static String extended(QueryExecution query) {
        String analyzed = LogicalText.of(query.analyzed());
        String columns = query.analyzed().output().stream()
                .map(column -> column.name() + ": " + column.type().simpleName())
                .collect(Collectors.joining(", ", "", "\n"));
        return section("Parsed Logical Plan", analyzed)
                + section("Analyzed Logical Plan", columns + analyzed)
                + section("Optimized Logical Plan", LogicalText.of(query.optimized()))
                + physical(query);
    }

    private static String cost(QueryExecution query) {
        Estimator estimator = new Estimator();
        String estimated = LogicalText.of(
                query.optimized(),
                node -> String.format(
                        Locale.ROOT,
                        ", Statistics(sizeInBytes=%s, rowCount=%.0f)",
                        size(estimator.bytes(node)),
                        estimator.rows(node)));
        return section("Optimized Logical Plan", estimated) + physical(query);
    }

    private static String size(double bytes) {
        List<String> units = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");
        int unit = Math.clamp(Math.getExponent(bytes) / 10, 0, units.size() - 1);
        return String.format(Locale.ROOT, "%.1f %s", Math.scalb(bytes, -10 * unit), units.get(unit));
    }

    private static String physical(QueryExecution query) {
        return section("Physical Plan", PlanText.simple(query.operators()));
    }

    private static String section(String heading, String text) {
        return "== " + heading + " ==\n" + text.stripTrailing() + "\n\n";
    }
}
