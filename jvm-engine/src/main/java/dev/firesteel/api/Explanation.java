package dev.firesteel.api;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonCall;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.function.python.UdfCompiler;
import dev.firesteel.optimizer.Estimator;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.planner.PlanText;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
                        size(estimator.bytes(node)),
                        estimator.rows(node)));
        return section("Optimized Logical Plan", estimated) + physical(query);
    }

    /// Which scalar UDFs were compiled, and what is in the way of the others.
    private static String pythonFunctions(LogicalPlan analyzed) {
        Map<String, String> fates = new LinkedHashMap<>();
        Set<LogicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<LogicalPlan> open = new ArrayDeque<>(List.of(analyzed)); !open.isEmpty(); ) {
            LogicalPlan node = open.pop();
            if (seen.add(node)) open.addAll(node.dependencies());
            for (Expression expression : node.expressions()) {
                expression.forEach(part -> {
                    if (part instanceof Call call && call.kernel() instanceof UdfCompiler.Marker(String name))
                        fates.putIfAbsent(name + " is compiled", "");
                    if (!(part instanceof PythonCall call) || call.function().kind() != PythonFunction.Kind.SCALAR)
                        return;
                    if (call.function().remark().isEmpty())
                        fates.put(
                                call.function().name() + " is compiled",
                                "; a row that the compiled code cannot answer goes to Python");
                    else
                        fates.put(
                                call.function().name() + " is not compiled, because of "
                                        + call.function().remark(),
                                "");
                });
            }
        }
        return fates.isEmpty()
                ? ""
                : section(
                        "Python UDFs",
                        fates.entrySet().stream()
                                .map(fate -> fate.getKey() + fate.getValue())
                                .collect(Collectors.joining("\n")));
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
