package dev.firesteel.planner;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.row.ProjectStep;
import dev.firesteel.operator.sort.RowOrder;
import dev.firesteel.operator.sort.SortStep;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.python.operator.Arguments;
import dev.firesteel.python.operator.MapGroups;
import dev.firesteel.python.operator.MapPartitions;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.List;

/// Runs the Python functions that give rows.
record PythonStages(Staging staging) {
    private static final double FEW_BYTES = 1 << 20;

    Flow map(PythonMap map, int node) {
        PythonMap.Input first = map.inputs().getFirst();
        if (map.inputs().size() > 1) return cogroup(map, node);
        Flow.Extras extras = new Flow.Extras();
        Arguments arguments = new Arguments(extras.of(first.arguments()), first.names());
        List<Attribute> keys = extras.of(first.keys());
        List<SortKey> order = extras.keys(first.order());
        Flow input = extras.addTo(staging.rows(first.child()));
        if (!first.grouped() && !map.function().kind().isTable())
            return input.then(node, new MapPartitions(map.function(), input.columns(), arguments), map.output());
        if (first.grouped()) input = grouped(input, node, keys, order, staging.estimator.bytes(first.child()));
        return input.then(
                node,
                new MapGroups(map.function(), input.columns(), keys, List.of(arguments), null, map.kept(), map.outer()),
                map.output());
    }

    /// The two inputs are grouped as one, in which each row has nulls for the other's columns.
    private Flow cogroup(PythonMap map, int node) {
        List<Attribute> keys = map.inputs().getFirst().keys().stream()
                .map(key -> Attribute.fresh(key instanceof Attribute column ? column.name() : "key", key.type(), true))
                .toList();
        Attribute side = Attribute.fresh("side", Atomic.INT, false);
        List<Attribute> columns = new ArrayList<>(LogicalPlan.concat(keys, List.of(side)));
        List<Arguments> sides = new ArrayList<>();
        for (PythonMap.Input input : map.inputs()) {
            sides.add(new Arguments(
                    input.arguments().stream()
                            .map(value -> Attribute.fresh("value", value))
                            .toList(),
                    input.names()));
            columns.addAll(sides.getLast().columns());
        }
        List<Pipeline> pipelines = new ArrayList<>();
        for (PythonMap.Input input : map.inputs()) {
            List<Expression> row =
                    new ArrayList<>(LogicalPlan.concat(input.keys(), List.of(Literal.of(pipelines.size()))));
            for (int other = 0; other < sides.size(); other++) {
                for (Expression value : map.inputs().get(other).arguments())
                    row.add(other == pipelines.size() ? value : Literal.nullOf(value.type()));
            }
            pipelines.add(staging.rows(input.child())
                    .pipeline()
                    .then(Pipeline.NO_NODE, ProjectStep.of(row, input.child().output())));
        }
        Flow both = grouped(
                new Flow(Pipeline.union(pipelines), columns),
                node,
                keys,
                List.of(),
                map.children().stream().mapToDouble(staging.estimator::bytes).sum());
        return both.then(
                node, new MapGroups(map.function(), columns, keys, sides, side, List.of(), false), map.output());
    }

    private Flow grouped(Flow input, int node, List<Attribute> keys, List<SortKey> order, double bytes) {
        Exchanges exchanges = staging.exchanges;
        // Ranges keep a few groups in the order of their keys, as Spark's one partition for them would.
        Flow together = keys.isEmpty()
                        || bytes > FEW_BYTES
                        || !exchanges.coalesces()
                        || keys.stream().anyMatch(key -> key.type().isNested())
                ? exchanges.byKeys(input, node, keys, bytes, true)
                : exchanges.readWhole(
                        new Orders(staging)
                                .byRange(
                                        exchanges.gather(input, node),
                                        node,
                                        keys.stream().map(SortKey::ascending).toList(),
                                        exchanges.parts(bytes)),
                        true);
        List<SortKey> all =
                LogicalPlan.concat(keys.stream().map(SortKey::ascending).toList(), order);
        return all.isEmpty()
                ? together
                : together.thenForEachMorsel(
                        Pipeline.quiet(node), new SortStep(RowOrder.of(all, input.columns()), false), input.columns());
    }
}
