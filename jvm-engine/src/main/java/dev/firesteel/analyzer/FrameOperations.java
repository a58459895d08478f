package dev.firesteel.analyzer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Resolves the DataFrame methods that have no counterpart in SQL.
final class FrameOperations {
    private FrameOperations() {}

    static Analyzed apply(Analyzer analyzer, FrameOperation operation) {
        return switch (operation) {
            case FrameOperation.WithColumns with ->
                withColumns(analyzer, analyzer.relation(with.child()), with.columns());
            case FrameOperation.Drop drop -> drop(analyzer, analyzer.relation(drop.child()), drop);
            case FrameOperation.Rename rename -> rename(analyzer, analyzer.relation(rename.child()), rename);
            case FrameOperation.RenameAll rename ->
                renamed(analyzer, analyzer.relation(rename.child()), rename.names());
            case FrameOperation.ToSchema to ->
                new Reconciling(analyzer).toSchema(analyzer.relation(to.child()), to.schema());
            case FrameOperation.Aggregate group ->
                Selects.aggregate(analyzer, analyzer.relation(group.child()), group.groupBy(), group.aggregates());
            case FrameOperation.UnionByName union ->
                new Reconciling(analyzer)
                        .unionByName(
                                analyzer.relation(union.left()),
                                analyzer.relation(union.right()),
                                union.allowMissingColumns());
            case FrameOperation.DropDuplicates drop ->
                dropDuplicates(analyzer, analyzer.relation(drop.child()), drop.columns());
            case FrameOperation.Coalesce merge ->
                analyzer.over(
                        merge.child(),
                        plan -> new Repartition(Repartition.Kind.COALESCE, merge.partitions(), List.of(), plan));
            case FrameOperation.MapPartitions map ->
                Analyzed.of(PythonMap.of(
                        map.function(),
                        List.of(PythonMap.Input.of(
                                analyzer.relation(map.child()).plan()))));
            case FrameOperation.MapGroups map -> mapGroups(analyzer, map);
        };
    }

    private static Analyzed withColumns(Analyzer analyzer, Analyzed input, List<Term.Alias> columns) {
        Map<String, Term.Alias> byName = new LinkedHashMap<>();
        for (Term.Alias column : columns) {
            String name = column.names().getFirst();
            if (byName.put(analyzer.fold(name), column) != null)
                throw NameErrors.DUPLICATE_COLUMN.with("columnName", NameErrors.quote(name));
        }
        SelectList list = new SelectList(analyzer.terms(TimeWindows.add(analyzer, input, columns, List.of())));
        Set<Term.Alias> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Binding existing : input.columns) {
            Term.Alias replacement = null;
            for (Term.Alias column : columns) {
                if (analyzer.settings.sameName(
                        column.names().getFirst(), existing.column().name())) replacement = column;
            }
            if (replacement == null) {
                list.keep(existing);
            } else {
                list.add(replacement);
                placed.add(replacement);
            }
        }
        for (Term.Alias column : columns) {
            if (!placed.contains(column)) list.add(column);
        }
        return list.build();
    }

    private static Analyzed drop(Analyzer analyzer, Analyzed input, FrameOperation.Drop drop) {
        Terms terms = analyzer.terms(input);
        Set<Expression> dropped = new HashSet<>();
        for (Term column : drop.columns()) {
            // Of a frame that is on both sides of a join, Spark drops the left column.
            if (column instanceof Term.Column named)
                terms.meanings(named).stream().limit(1).forEach(dropped::add);
            else if (column instanceof Term.Star) dropped.addAll(terms.resolveAll(List.of(column)));
        }
        SelectList list = new SelectList(terms);
        for (Binding existing : input.columns) {
            Attribute column = existing.column();
            if (!dropped.contains(column)
                    && drop.names().stream().noneMatch(name -> analyzer.settings.sameName(name, column.name())))
                list.keep(existing);
        }
        return list.build();
    }

    private static Analyzed rename(Analyzer analyzer, Analyzed input, FrameOperation.Rename rename) {
        List<String> names = new ArrayList<>(input.schema().names());
        for (int pair = 0; pair < rename.from().size(); pair++) {
            String from = rename.from().get(pair);
            String to = rename.to().get(pair);
            names.replaceAll(name -> analyzer.settings.sameName(name, from) ? to : name);
        }
        return renamed(analyzer, input, names);
    }

    private static Analyzed renamed(Analyzer analyzer, Analyzed input, List<String> names) {
        if (names.size() != input.columns.size())
            throw NameErrors.WRONG_NAME_COUNT.with("numTarget", names.size(), "numExpr", input.columns.size());
        SelectList list = new SelectList(analyzer.terms(input));
        for (int at = 0; at < names.size(); at++) {
            Binding existing = input.columns.get(at);
            if (existing.column().name().equals(names.get(at))) list.keep(existing);
            else list.add(names.get(at), existing.column());
        }
        return list.build();
    }

    private static Analyzed dropDuplicates(Analyzer analyzer, Analyzed input, @Nullable List<String> names) {
        if (names == null) return Selects.distinct(input);
        Set<Attribute> keys = new LinkedHashSet<>();
        for (String name : names) {
            List<Attribute> found = input.output().stream()
                    .filter(column -> analyzer.settings.sameName(column.name(), name))
                    .toList();
            if (found.isEmpty())
                throw QueryErrors.NOT_AMONG.with(
                        "colName",
                        name,
                        "fieldNames",
                        String.join(", ", input.schema().names()));
            keys.addAll(found);
        }
        Placement.requireComparable(List.copyOf(keys));
        if (keys.isEmpty()) return input.passing(new Limit(0, 1, input.wide));
        List<Assignment> firsts = input.output().stream()
                .distinct()
                .filter(column -> !keys.contains(column))
                .map(column -> new Assignment(column, analyzer.call("first", column)))
                .toList();
        return input.withPlan(new Aggregate(keys.stream().map(Assignment::keep).toList(), firsts, input.wide));
    }

    private static Analyzed mapGroups(Analyzer analyzer, FrameOperation.MapGroups map) {
        List<PythonMap.Input> inputs = new ArrayList<>();
        for (FrameOperation.Grouped grouped : map.inputs()) {
            Analyzed input = analyzer.relation(grouped.child());
            if (!inputs.isEmpty()) input = apart(input, inputs.getFirst().child());
            Analyzed timed = TimeWindows.addForKeys(analyzer, input, grouped.keys());
            List<Expression> keys = LogicalPlan.map(
                    analyzer.terms(timed).resolveAll(grouped.keys()), key -> Placement.plain(key, "groupBy"));
            PythonMap.Input whole = PythonMap.Input.of(input.plan());
            inputs.add(new PythonMap.Input(
                    whole.arguments(),
                    whole.names(),
                    true,
                    keys,
                    List.of(),
                    timed == input ? whole.child() : timed.wide));
        }
        List<Expression> left = inputs.getFirst().keys();
        List<Expression> right = inputs.getLast().keys();
        List<DataType> types = new ArrayList<>();
        for (int at = 0; at < left.size() && left.size() == right.size(); at++) {
            DataType wider = Coercion.widerTypeWithoutStrings(
                    left.get(at).type(), right.get(at).type(), analyzer.settings);
            if (wider != null) types.add(wider);
        }
        if (types.size() != left.size() || types.size() != right.size())
            throw QueryErrors.COGROUP_KEYS.with("left", typeNames(left), "right", typeNames(right));
        inputs.replaceAll(input -> {
            Iterator<DataType> type = types.iterator();
            return input.groupedBy(
                    LogicalPlan.map(input.keys(), key -> Casts.coerce(key, type.next(), analyzer.settings)), List.of());
        });
        return Analyzed.of(PythonMap.of(map.function(), inputs));
    }

    private static Analyzed apart(Analyzed input, LogicalPlan other) {
        Map<Attribute, Attribute> renamed = new HashMap<>();
        Analyzed moved = Joins.apart(input, new HashSet<>(other.output()), renamed);
        return new Analyzed(
                moved.wide, moved.columns, moved.hidden, new Lineage(List.of(new Lineage.Input(input, renamed)), true));
    }

    private static String typeNames(List<Expression> keys) {
        return keys.stream().map(key -> key.type().sql()).collect(Collectors.joining(", "));
    }
}
