package dev.firesteel.api;

import dev.firesteel.optimizer.Estimator;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.planner.PlanText;
import dev.firesteel.planner.UdfFate;
import dev.firesteel.ui.model.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// The text of `explain`, under Spark's headings.
final class Explanation {
    private Explanation() {}

    static String of(QueryExecution query, String mode) {
        return plans(query, mode) + pythonFunctions(query.analyzed());
    }

    private static String plans(QueryExecution query, String mode) {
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
                        Units.bytes(estimator.bytes(node)),
                        estimator.rows(node)));
        return section("Optimized Logical Plan", estimated) + physical(query);
    }

    /// Which scalar UDFs were compiled, and what is in the way of the others.
    private static String pythonFunctions(LogicalPlan analyzed) {
        List<UdfFate> fates = UdfFate.in(analyzed);
        return fates.isEmpty()
                ? ""
                : section("Python UDFs", fates.stream().map(UdfFate::sentence).collect(Collectors.joining("\n")));
    }

    private static String physical(QueryExecution query) {
        return section("Physical Plan", PlanText.simple(query.operators()));
    }

    private static String section(String heading, String text) {
        return "== " + heading + " ==\n" + text.stripTrailing() + "\n\n";
    }
}
