package dev.firesteel.planner;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Computes `DISTINCT` aggregates in two: the first makes the arguments distinct by grouping on them, so it runs in
/// parallel and spills like any other.
record DistinctAggregates(Settings settings) {
    LogicalPlan apply(Aggregate group) {
        List<List<Expression>> sets = group.aggregates().stream()
                .map(DistinctAggregates::call)
                .filter(AggregateCall::distinct)
                .map(AggregateCall::children)
                .distinct()
                .toList();
        if (sets.isEmpty()) return group;
        List<Assignment> keptKeys = LogicalPlan.map(group.keys(), key -> Assignment.keep(key.column()));
        if (sets.size() > 1
                || !call(group.aggregates().getFirst()).filter().equals(Literal.TRUE)
                || !group.aggregates().stream().allMatch(each -> call(each).distinct()))
            return expanded(group, sets, keptKeys);
        List<Assignment> arguments = call(group.aggregates().getFirst()).arguments().stream()
                .map(value -> Assignment.fresh("distinct", value))
                .toList();
        List<Assignment> plain = LogicalPlan.map(
                group.aggregates(),
                each -> new Assignment(each.column(), over(call(each), Assignment.columns(arguments), Literal.TRUE)));
        return new Aggregate(
                keptKeys, plain, new Aggregate(LogicalPlan.concat(group.keys(), arguments), List.of(), group.child()));
    }

    /// Each row is repeated for each set of distinct arguments, and once more for the other aggregates.
    private LogicalPlan expanded(Aggregate group, List<List<Expression>> sets, List<Assignment> keptKeys) {
        List<Assignment> ordinary = group.aggregates().stream()
                .filter(each -> !call(each).distinct())
                .toList();
        List<Attribute> passed = ordinary.stream()
                .flatMap(each -> each.value().references().stream())
                .distinct()
                .toList();
        List<List<Attribute>> columns = sets.stream()
                .map(set -> set.stream()
                        .map(value -> Attribute.fresh("distinct", value.type(), true))
                        .toList())
                .toList();
        Attribute copy = Attribute.fresh("copy", Atomic.INT, false);
        List<Attribute> keys = new ArrayList<>(LogicalPlan.map(Assignment.columns(group.keys()), Attribute::renewed));
        keys.add(copy);
        columns.forEach(keys::addAll);
        List<List<Expression>> projections = new ArrayList<>();
        for (int number = ordinary.isEmpty() ? 0 : -1; number < sets.size(); number++) {
            List<Expression> row = new ArrayList<>(Assignment.values(group.keys()));
            row.add(Literal.of(number));
            for (int set = 0; set < sets.size(); set++) {
                Expression filter = sets.get(set).getLast();
                for (Expression value : sets.get(set))
                    row.add(
                            set != number
                                    ? Literal.nullOf(value.type())
                                    : filter.equals(Literal.TRUE)
                                            ? value
                                            : Case.of(filter, value, Literal.nullOf(value.type())));
            }
            row.addAll(passed);
            projections.add(row);
        }
        List<Assignment> first = new ArrayList<>();
        List<Assignment> second = new ArrayList<>();
        List<Assignment> results = new ArrayList<>(keptKeys);
        for (Assignment each : group.aggregates()) {
            AggregateCall call = call(each);
            int set = call.distinct() ? sets.indexOf(call.children()) : -1;
            Expression own = FunctionRegistry.call(settings, "=", copy, Literal.of(set));
            if (call.distinct()) {
                List<Attribute> operands = columns.get(set);
                second.add(Assignment.fresh(
                        call.name(), over(call, operands.subList(0, operands.size() - 1), operands.getLast())));
                results.add(new Assignment(each.column(), second.getLast().column()));
            } else {
                first.add(Assignment.fresh(call.name(), call.withFilter(And.of(own, call.filter()))));
                second.add(Assignment.fresh(
                        call.name(),
                        ((AggregateCall) FunctionRegistry.call(
                                        settings, "first", first.getLast().column()))
                                .withFilter(own)));
                results.add(new Assignment(
                        each.column(), Coalesce.of(second.getLast().column(), call.ofNoRows())));
            }
        }
        Expand expand = new Expand(projections, LogicalPlan.concat(keys, passed), group.child());
        Iterator<Attribute> key = keys.iterator();
        List<Assignment> finalKeys = LogicalPlan.map(group.keys(), each -> new Assignment(each.column(), key.next()));
        return new Project(
                results,
                new Aggregate(
                        finalKeys,
                        second,
                        new Aggregate(keys.stream().map(Assignment::keep).toList(), first, expand)));
    }

    private static AggregateCall over(AggregateCall call, List<Attribute> arguments, Expression filter) {
        return new AggregateCall(
                call.name(), call.aggregator(), List.copyOf(arguments), false, filter, call.type(), call.nullable());
    }

    private static AggregateCall call(Assignment aggregate) {
        return (AggregateCall) aggregate.value();
    }
}
