package dev.firesteel.planner;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.ScanRequest;
import dev.firesteel.operator.Scannable;
import dev.firesteel.operator.row.FilterStep;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Scan;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A scan, with the filter and the choice of columns above it that its table can apply itself.
record Reading(Scan scan, Expression condition, List<Attribute> output) {
    /// Null if the plan is anything more.
    static @Nullable Reading of(LogicalPlan plan) {
        if (plan instanceof Scan scan) return new Reading(scan, Literal.TRUE, scan.output());
        LogicalPlan node = plan instanceof Project project
                        && project.assignments().stream().allMatch(Assignment::isKept)
                ? project.child()
                : plan;
        if (!(node instanceof Filter(Expression condition, Scan scan))
                || (scan.table() instanceof Scannable table && !table.appliesFilters())
                || !condition.deterministic()) return null;
        return new Reading(scan, condition, plan.output());
    }

    ScanRequest request(Expression bound, List<RuntimeFilter> filters, int parallelism, Settings settings) {
        List<Attribute> attributes = List.copyOf(new LinkedHashSet<>(LogicalPlan.concat(output, scan.output())));
        List<Integer> columns = attributes.stream()
                .map(column -> scan.columns().get(scan.output().indexOf(column)))
                .toList();
        return new ScanRequest(
                columns, attributes, new HashSet<>(output).size(), And.split(bound), filters, parallelism, settings);
    }

    Flow flow(Staging staging, int node, List<RuntimeFilter> filters) {
        if (scan.table() instanceof CachedTable cached) {
            Expression bound = staging.bound(condition);
            Flow rows = new Flow(
                    cached.read(
                            staging.runner,
                            staging.trace,
                            bound.equals(Literal.TRUE) ? node : Pipeline.quiet(node),
                            scan.columns(),
                            scan.output(),
                            bound),
                    scan.output());
            return RuntimeFilters.applied(
                    filters,
                    (bound.equals(Literal.TRUE) ? rows : rows.then(node, new FilterStep(bound, scan.output())))
                            .keeping(output));
        }
        Scannable table = (Scannable) scan.table();
        ScanRequest request = request(
                staging.bound(condition),
                table.appliesFilters() ? filters : List.of(),
                staging.runner.parallelism(),
                staging.settings);
        Flow flow = new Flow(
                        Pipeline.of(table.scan(request), node),
                        request.attributes().subList(0, request.outputCount()))
                .keeping(output);
        return table.appliesFilters() ? flow : RuntimeFilters.applied(filters, flow);
    }
}
