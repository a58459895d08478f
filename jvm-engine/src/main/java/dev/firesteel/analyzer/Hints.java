package dev.firesteel.analyzer;

import dev.firesteel.error.Warnings;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Resolves hints.
final class Hints {
    private Hints() {}

    static Analyzed apply(Analyzer analyzer, Relation.Hint hint) {
        String name = hint.name().toUpperCase(Locale.ROOT);
        Hint.Kind kind = switch (name) {
            case "BROADCAST", "BROADCASTJOIN", "MAPJOIN" -> Hint.Kind.BROADCAST;
            case "MERGE", "SHUFFLE_MERGE", "MERGEJOIN" -> Hint.Kind.MERGE;
            case "SHUFFLE_HASH", "SHUFFLE_REPLICATE_NL", "SKEW" -> Hint.Kind.valueOf(name);
            default -> null;
        };
        if (kind == null) return partitioning(analyzer, name, analyzer.relation(hint.child()), hint.parameters());
        // On a DataFrame, the parameters of SKEW are its columns and values, which true sizes make needless.
        if (hint.parameters().isEmpty() || (kind == Hint.Kind.SKEW && hint.child() instanceof Analyzed))
            return analyzer.over(hint.child(), plan -> new Hint(kind, plan));
        Map<String, Hint.Kind> tables = new HashMap<>();
        for (Term table : kind == Hint.Kind.SKEW ? hint.parameters().subList(0, 1) : hint.parameters()) {
            tables.put(
                    switch (table) {
                        case Term.Column column -> column.name().getLast();
                        case Term.Literal(String text, DataType _) -> text.substring(text.lastIndexOf('.') + 1);
                        default ->
                            throw QueryErrors.HINT_PARAMETER.with("hintName", name, "expected", "the names of tables");
                    },
                    kind);
        }
        return analyzer.withHints(tables).relation(hint.child());
    }

    private static Analyzed partitioning(Analyzer analyzer, String name, Analyzed input, List<Term> parameters) {
        Integer count = !parameters.isEmpty()
                        && parameters.getFirst() instanceof Term.Literal(Long number, DataType type)
                        && type.isIntegral()
                ? Math.clamp(number, 0, Integer.MAX_VALUE)
                : null;
        List<Term> keys = LogicalPlan.map(
                parameters.subList(count == null ? 0 : 1, parameters.size()),
                key -> key instanceof Term.Literal(String column, DataType _) ? Term.Column.of(column) : key);
        return switch (name) {
            case "REPARTITION", "REBALANCE" -> Clauses.repartition(analyzer, input, count, keys);
            case "REPARTITION_BY_RANGE" -> {
                if (keys.isEmpty())
                    throw QueryErrors.HINT_PARAMETER.with("hintName", name, "expected", "at least one column");
                yield Clauses.repartition(analyzer, input, count, LogicalPlan.map(keys, Term.Order::of));
            }
            case "COALESCE" -> {
                if (count == null || count == 0 || !keys.isEmpty())
                    throw QueryErrors.HINT_PARAMETER.with("hintName", name, "expected", "a number of partitions");
                yield input.passing(new Repartition(Repartition.Kind.COALESCE, count, List.of(), input.wide));
            }
            default -> {
                Warnings.say("There is no hint " + name + ", so it has no effect.");
                yield input;
            }
        };
    }
}
