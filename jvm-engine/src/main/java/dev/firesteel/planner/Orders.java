package dev.firesteel.planner;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.exchange.Partitioner;
import dev.firesteel.operator.sort.ByRange;
import dev.firesteel.operator.sort.RowOrder;
import dev.firesteel.operator.sort.SortStep;
import dev.firesteel.operator.sort.TopStep;
import dev.firesteel.operator.window.GroupTopStep;
import dev.firesteel.operator.window.Stripes;
import dev.firesteel.operator.window.WindowStep;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WindowCall;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Runs the nodes that put rows in order: sorts, top-N and windows.
record Orders(Staging staging) {
    private static final long MAX_TOP = 100_000;

    /// Fewer rows are sorted by one thread.
    private static final long PARALLEL_ROWS = 1 << 15;

    static boolean isTop(Limit limit) {
        return limit.child() instanceof Sort sort && sort.global() && limit.end() <= MAX_TOP && limit.end() > 0;
    }

    Flow sort(Flow input, int node, List<SortKey> written, boolean global) {
        Flow.Extras extras = new Flow.Extras();
        List<SortKey> keys = extras.keys(written);
        Flow keyed = extras.addTo(input);
        RowOrder order = RowOrder.of(keys, keyed.columns());
        if (!global) return keyed.then(node, new SortStep(order, true)).keeping(input.columns());
        Exchanges exchanges = staging.exchanges;
        Exchanges.Filled all = exchanges.gather(keyed, node);
        boolean small = exchanges.coalesces() && all.exchange().rows() < PARALLEL_ROWS;
        Flow ranges = exchanges.readWhole(
                small
                        ? all
                        : byRange(
                                all,
                                node,
                                keys,
                                exchanges.parts(2.0 * all.exchange().bytes())),
                false);
        return ranges.thenForEachMorsel(node, new SortStep(order, false), keyed.columns())
                .keeping(input.columns());
    }

    Exchanges.Filled byRange(Exchanges.Filled all, int node, List<SortKey> keys, int parts) {
        if (all.exchange().rows() == 0) return all;
        Partitioner ranges = ByRange.sampling(all.exchange().blocks(), RowOrder.of(keys, all.columns()), parts);
        return staging.exchanges.fill(staging.exchanges.readInOrder(all), node, ranges, false);
    }

    /// The first `count` rows.
    Flow top(Sort sort, int count) {
        int node = staging.trace.number(sort);
        Flow.Extras extras = new Flow.Extras();
        List<SortKey> keys = extras.keys(SortKey.map(sort.keys(), staging::bound));
        Flow keyed = extras.addTo(staging.rows(sort.child()));
        TopStep step = new TopStep(RowOrder.of(keys, keyed.columns()), count);
        return staging.exchanges
                .byKeys(keyed.then(Pipeline.quiet(node), step), node, List.of(), 0, false)
                .then(node, step)
                .keeping(sort.output());
    }

    /// @param wanted a condition that the results will be filtered by
    Flow window(Window planned, List<RuntimeFilter> filters, Expression wanted) {
        int node = staging.trace.number(planned);
        Window window = (Window) staging.bound(planned);
        Flow.Extras extras = new Flow.Extras();
        List<Attribute> partitionBy = extras.of(window.partitionBy());
        List<SortKey> orderBy = extras.keys(window.orderBy());
        Flow input = extras.addTo(staging.rows(window.child(), filters));
        long top = ranksWanted(window, wanted);
        if (top <= GroupTopStep.MAX_COUNT && !orderBy.isEmpty()) {
            boolean dense = window.calls().stream()
                    .anyMatch(each -> ((WindowFunction) ((WindowCall) each.value()).function()).kind()
                            == WindowFunction.Kind.DENSE_RANK);
            input = input.then(
                    Pipeline.NO_NODE,
                    new GroupTopStep(
                            Evaluator.positionsOf(partitionBy, input.columns()),
                            RowOrder.of(orderBy, input.columns()),
                            (int) Math.max(1, top),
                            dense));
        }
        List<SortKey> keys =
                LogicalPlan.concat(partitionBy.stream().map(SortKey::ascending).toList(), orderBy);
        long[] margins = partitionBy.isEmpty()
                ? Stripes.margins(window.calls().stream()
                        .map(each -> (WindowCall) each.value())
                        .toList())
                : null;
        Flow sorted;
        if (partitionBy.isEmpty()) {
            sorted = keys.isEmpty() ? input : sort(input, Pipeline.quiet(node), keys, true);
            if (margins == null) sorted = staging.exchanges.byKeys(sorted, node, List.of(), 0, false);
        } else {
            Flow grouped = isGrouped(window)
                    ? input
                    : staging.exchanges.byKeys(
                            input, node, partitionBy, staging.estimator.bytes(window.child()), false);
            sorted = grouped.then(Pipeline.quiet(node), new SortStep(RowOrder.of(keys, input.columns()), false));
        }
        Flow.Extras operands = new Flow.Extras();
        List<WindowCall> calls = window.calls().stream()
                .map(each -> (WindowCall) each.value()
                        .mapChildren(operand -> operand instanceof Literal ? operand : operands.of(operand)))
                .toList();
        Flow ready = operands.addTo(sorted);
        WindowStep step = new WindowStep(ready.columns(), partitionBy, orderBy, calls);
        List<Attribute> columns = LogicalPlan.concat(ready.columns(), Assignment.columns(window.calls()));
        return (margins == null
                        ? ready.thenForEachMorsel(node, step, columns)
                        : new Flow(striped(ready, node, step, margins), columns))
                .keeping(window.output());
    }

    private Pipeline striped(Flow ordered, int node, WindowStep step, long[] margins) {
        Exchanges.Filled all = staging.exchanges.gather(ordered, node);
        Stripes stripes = Stripes.of(
                all.handle(), all.exchange(), step, staging.exchanges.pieces(all), margins, (pipeline, types) -> {
                    List<Batch> rows = new ArrayList<>();
                    staging.runner.stream(pipeline, types, false, rows::add);
                    return rows;
                });
        return Pipeline.of(stripes, node).releasing(all.handle());
    }

    /// Whether a window below has left each partition within one morsel.
    private static boolean isGrouped(Window window) {
        LogicalPlan below = window.child();
        while (below instanceof Project project
                && PythonLifting.callsOf(project).isEmpty()
                && project.expressions().stream().allMatch(Expression::deterministic)) below = project.child();
        return below instanceof Window earlier
                && !earlier.partitionBy().isEmpty()
                && window.partitionBy().containsAll(earlier.partitionBy());
    }

    /// The highest rank that passes a condition, where the window computes nothing but ranks.
    private static long ranksWanted(Window window, Expression condition) {
        Set<WindowFunction.Kind> ranks =
                Set.of(WindowFunction.Kind.ROW_NUMBER, WindowFunction.Kind.RANK, WindowFunction.Kind.DENSE_RANK);
        if (!window.calls().stream()
                .allMatch(each -> ((WindowCall) each.value()).function() instanceof WindowFunction function
                        && ranks.contains(function.kind()))) return Long.MAX_VALUE;
        long top = Long.MAX_VALUE;
        for (Expression conjunct : And.split(condition)) {
            if (conjunct instanceof Call call
                    && Set.of("=", "<", "<=").contains(call.name())
                    && call.argument(1) instanceof Literal(Long bound, DataType type)
                    && type.isIntegral()
                    && Assignment.columns(window.calls()).contains(RuntimeFilters.columnOf(call.argument(0))))
                top = Math.min(top, bound);
        }
        return condition.deterministic() ? top : Long.MAX_VALUE;
    }
}
