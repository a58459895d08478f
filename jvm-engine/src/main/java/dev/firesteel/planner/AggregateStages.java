package dev.firesteel.planner;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.operator.Pipeline;
import dev.firesteel.operator.RuntimeFilter;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.aggregate.Aggregation;
import dev.firesteel.operator.aggregate.FromStates;
import dev.firesteel.operator.row.ProjectStep;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.LogicalPlan;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// Runs an aggregation: each task reduces its rows, an exchange brings equal keys together, and each part is merged.
record AggregateStages(Staging staging) {
    Flow rows(Aggregate group, int node, List<RuntimeFilter> filters) {
        List<AggregateCall> calls = group.aggregates().stream()
                .map(each -> (AggregateCall) each.value())
                .toList();
        Flow input;
        if (group.child() instanceof Expand expand && mayReduceFirst(group, expand)) {
            input = reducedAndExpanded(group, expand, calls, node);
            Iterator<Attribute> state =
                    input.columns().listIterator(input.columns().size() - calls.size());
            calls = LogicalPlan.map(calls, call -> FromStates.of(call, state.next()));
        } else {
            input = staging.rows(group.child(), RuntimeFilters.below(group, filters));
        }
        List<Attribute> keys = LogicalPlan.map(Assignment.columns(group.keys()), Attribute::renewed);
        Aggregation aggregation = new Aggregation(
                input.columns(), Assignment.values(group.keys()), calls, LogicalPlan.concat(keys, states(calls)));
        Flow partial = input.then(Pipeline.quiet(node), new Aggregation.Partial(aggregation), aggregation.states());
        return staging.exchanges
                .byKeys(partial, node, keys, staging.estimator.bytes(group), false)
                .thenForEachMorsel(node, new Aggregation.Final(aggregation), group.output());
    }

    private static List<Attribute> states(List<AggregateCall> calls) {
        return calls.stream()
                .map(call -> Attribute.fresh("state", call.aggregator().stateType(call), true))
                .toList();
    }

    /// Whether the aggregates see every copy of a row alike, as they do under grouping sets.
    private static boolean mayReduceFirst(Aggregate group, Expand expand) {
        boolean plain =
                expand.expressions().stream().allMatch(each -> each instanceof Attribute || each instanceof Literal)
                        && Assignment.values(group.keys()).stream().allMatch(Attribute.class::isInstance);
        return plain
                && group.aggregates().stream()
                        .map(each -> (AggregateCall) each.value())
                        .allMatch(call -> !call.aggregator().observesOrder()
                                && call.references().stream()
                                        .allMatch(column -> expand.projections().stream()
                                                        .map(row -> row.get(
                                                                expand.output().indexOf(column)))
                                                        .distinct()
                                                        .count()
                                                == 1));
    }

    /// The keys of each grouping set, and the states of the rows that agree in all keys.
    private Flow reducedAndExpanded(Aggregate group, Expand expand, List<AggregateCall> calls, int node) {
        List<Attribute> keys =
                group.keys().stream().map(key -> (Attribute) key.value()).toList();
        List<List<Expression>> sets = expand.projections().stream()
                .map(row -> keys.stream()
                        .map(key -> row.get(expand.output().indexOf(key)))
                        .toList())
                .toList();
        List<Attribute> finest = sets.stream()
                .flatMap(List::stream)
                .flatMap(value -> value.references().stream())
                .distinct()
                .toList();
        Map<Attribute, Expression> below = new HashMap<>();
        for (int at = 0; at < expand.output().size(); at++)
            below.put(expand.output().get(at), expand.projections().getFirst().get(at));
        List<Attribute> states = states(calls);
        Flow input = staging.rows(expand.child());
        Aggregation first = new Aggregation(
                input.columns(),
                List.copyOf(finest),
                LogicalPlan.map(calls, call -> (AggregateCall) call.substitute(below)),
                LogicalPlan.concat(finest, states));
        Step repeat = new ProjectStep(LogicalPlan.map(sets, set -> LogicalPlan.concat(set, states)), first.states());
        return input.then(Pipeline.quiet(node), new Aggregation.Partial(first))
                .then(staging.trace.number(expand), repeat, LogicalPlan.concat(keys, states));
    }
}
