package dev.firesteel.ui;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.optimizer.JoinKeys;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Scan;
import dev.firesteel.planner.PhysicalPlan;
import dev.firesteel.planner.PlanText;
import dev.firesteel.planner.Trace;
import dev.firesteel.planner.UdfFate;
import dev.firesteel.source.DataFile;
import dev.firesteel.source.FileTable;
import dev.firesteel.ui.model.OperatorRecord;
import dev.firesteel.ui.model.UdfRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns a plan, and what has been counted of it so far, into records.
final class PlanCapture {
    private static final int LONGEST_DETAIL = 1000;

    private final Trace trace;
    private final PhysicalPlan physical;
    private final Redaction redaction;
    private final boolean running;
    private final @Nullable Fingerprints fingerprints;
    private final List<OperatorRecord> operators = new ArrayList<>();

    private PlanCapture(PhysicalPlan physical, Trace trace, Redaction redaction, boolean running, boolean dear) {
        this.physical = physical;
        this.trace = trace;
        this.redaction = redaction;
        this.running = running;
        fingerprints = dear ? new Fingerprints() : null;
    }

    /// @param running whether counts may still be missing, so that estimates have to stand in
    /// @param dear whether it took long enough for a repetition to matter
    static List<OperatorRecord> operators(
            PhysicalPlan physical, Trace trace, Redaction redaction, boolean running, boolean dear) {
        PlanCapture capture = new PlanCapture(physical, trace, redaction, running, dear);
        capture.add(PlanText.tree(physical, trace));
        return List.copyOf(capture.operators);
    }

    /// @param counts those of every operator that has run, also to fill a cache
    static List<UdfRecord> udfs(LogicalPlan analyzed, Collection<Metrics> counts) {
        Map<String, Long> python = new LinkedHashMap<>();
        Map<String, Long> transfer = new HashMap<>();
        for (Metrics metrics : counts) {
            Map<String, Long> functions = metrics.functionNanos();
            long converting = metrics.get(Metric.TRANSFER_NANOS)
                    + Math.max(0, metrics.get(Metric.NANOS) - metrics.get(Metric.PYTHON_NANOS));
            functions.forEach((name, nanos) -> {
                python.merge(name, nanos, Long::sum);
                transfer.merge(name, converting / functions.size(), Long::sum);
            });
        }
        // Of several functions with one name, the one that was not compiled has spent the time.
        Map<String, String> obstacles = new LinkedHashMap<>();
        for (UdfFate fate : UdfFate.in(analyzed))
            obstacles.merge(fate.name(), fate.obstacle(), (first, second) -> first.isEmpty() ? second : first);
        return Stream.concat(obstacles.keySet().stream(), python.keySet().stream())
                .distinct()
                .map(name -> new UdfRecord(
                        name,
                        "".equals(obstacles.get(name)),
                        obstacles.getOrDefault(name, ""),
                        python.getOrDefault(name, 0L),
                        transfer.getOrDefault(name, 0L)))
                .toList();
    }

    private void add(PlanText.Node node) {
        List<Integer> inputs = new ArrayList<>();
        operators.add(record(node, inputs));
        for (PlanText.Node input : node.inputs()) {
            inputs.add(operators.size());
            add(input);
        }
    }

    private OperatorRecord record(PlanText.Node node, List<Integer> inputs) {
        Integer number = trace.numberOf(node.plan());
        Metrics metrics = new Metrics();
        if (number != null) metrics.addAll(trace.profile().operator(number));
        Map<String, String> details = new LinkedHashMap<>();
        node.details().forEach((key, text) -> details.put(key, cut(text)));
        List<String> adapted = new ArrayList<>();
        if (details.containsKey(PlanText.ESTIMATED))
            adapted.add("Planned as " + details.remove(PlanText.ESTIMATED) + ", and changed once sizes were known.");
        if (details.containsKey(PlanText.ADAPTED)) adapted.add(details.remove(PlanText.ADAPTED));
        Scan scan = node.scan();
        List<DataFile> files = scan != null && scan.table() instanceof FileTable table ? table.files() : List.of();
        return new OperatorRecord(
                number == null ? -1 : number,
                node.name(),
                details,
                inputs,
                metrics,
                String.join(" ", adapted),
                fingerprints == null || scan != null ? 0 : fingerprints.of(node.plan()),
                pairs(node),
                files.size(),
                files.stream().mapToLong(file -> file.status().size()).sum(),
                number == null ? null : hotKey(number));
    }

    private Profile.@Nullable HotKey hotKey(int number) {
        Profile.HotKey key = trace.profile().hotKey(number);
        if (key == null) return null;
        String value = Objects.requireNonNull(
                redaction.values(Map.of(key.columns(), key.value())).get(key.columns()));
        return new Profile.HotKey(cut(key.columns()), cut(value), key.rows(), key.allRows());
    }

    private double pairs(PlanText.Node node) {
        if (!(node.plan() instanceof Join join) || !JoinKeys.of(join).isEmpty()) return 0;
        double left = rows(join.left());
        double right = rows(join.right());
        // A few rows joined to all others are parameters, and no mistake.
        return Math.min(left, right) < 100 ? 0 : left * right;
    }

    private double rows(LogicalPlan side) {
        while (side instanceof Hint hint) side = hint.child();
        Metrics metrics = trace.metrics(side);
        long counted = metrics == null ? 0 : metrics.get(Metric.ROWS);
        return running && counted == 0 ? physical.estimator().rows(side) : (double) counted;
    }

    static String cut(String text) {
        return cut(text, LONGEST_DETAIL);
    }

    static String cut(String text, int longest) {
        return text.length() <= longest ? text : text.substring(0, text.offsetByCodePoints(longest, -1)) + "…";
    }
}
