package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Filter;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Repartition;
import dev.firesteel.plan.Sample;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Resolves the clauses that keep their input's columns: filters, sorts, limits, samples and repartitioning.
final class Clauses {
    private Clauses() {}

    static Expression condition(Terms terms, Term written) {
        return terms.condition(
                written, (text, type) -> QueryErrors.FILTER_NOT_BOOLEAN.with("filter", text, "type", type));
    }

    static Analyzed filter(Analyzer analyzer, Analyzed rows, Term written) {
        Analyzed input = timed(analyzer, rows, List.of(written));
        Terms terms = reachingBack(analyzer, input);
        Expression condition = condition(terms, written);
        if (condition.contains(Over.class::isInstance))
            throw AggregateErrors.WINDOW_IN_CONDITION.with("clauseName", "WHERE");
        if (input.groups == null && Placement.aggregates(condition))
            throw AggregateErrors.AGGREGATE_IN_WHERE.with("condition", terms.text(written));
        List<Expression> values = new ArrayList<>(List.of(condition));
        LogicalPlan plan = prepare(input, values, "WHERE");
        return rows.passing(new Filter(values.getFirst(), plan));
    }

    static Analyzed sort(Analyzer analyzer, Relation.Sort sort) {
        Analyzed rows = analyzer.relation(sort.child());
        Analyzed input = timed(analyzer, rows, sort.keys());
        Terms terms = reachingBack(analyzer, input);
        List<SortKey> keys = new ArrayList<>();
        for (Term.Order key : sort.keys()) {
            if (sort.ordinals() && sort.keys().size() == 1 && Selects.meansAll(terms, key.child())) {
                for (Attribute column : input.output()) keys.add(terms.sortKey(column, key));
            } else if (sort.ordinals()
                    && analyzer.settings.get(Keys.ORDER_BY_ORDINAL)
                    && key.child() instanceof Term.Literal(Long position, DataType type)
                    && type == Atomic.INT) {
                keys.add(terms.sortKey(terms.at(position.intValue()).column(), key));
            } else {
                for (Term each : terms.expand(List.of(key.child()))) keys.add(terms.sortKey(terms.resolve(each), key));
            }
        }
        return rows.passing(keyed(input, keys, "ORDER BY", (ready, plan) -> new Sort(ready, sort.global(), plan)));
    }

    static Analyzed repartition(Analyzer analyzer, Analyzed rows, @Nullable Integer partitions, List<Term> written) {
        if (partitions != null && partitions <= 0) throw QueryErrors.PARTITION_COUNT.with("count", partitions);
        Analyzed input = timed(analyzer, rows, written);
        Terms terms = reachingBack(analyzer, input);
        boolean ranges = written.stream().anyMatch(Term.Order.class::isInstance);
        List<SortKey> keys = terms.expand(written).stream()
                .map(key -> ranges ? terms.sortKey(Term.Order.of(key)) : SortKey.ascending(terms.resolve(key)))
                .toList();
        Repartition.Kind kind =
                keys.isEmpty() ? Repartition.Kind.ROUND_ROBIN : ranges ? Repartition.Kind.RANGE : Repartition.Kind.HASH;
        return rows.passing(keyed(
                input,
                keys,
                "DISTRIBUTE BY",
                (ready, plan) -> new Repartition(kind, partitions == null ? 0 : partitions, ready, plan)));
    }

    /// The number after `LIMIT` or `OFFSET`.
    static long count(Analyzer analyzer, Term written, String clause) {
        Terms terms = analyzer.terms(Analyzed.of(InlineRows.ONE_ROW));
        Expression value = terms.resolve(written);
        if (!Evaluator.isConstant(value))
            throw QueryErrors.COUNT_NOT_CONSTANT.with("name", clause, "expr", terms.text(written));
        if (value.type() != Atomic.INT)
            throw QueryErrors.COUNT_NOT_INT.with(
                    "name",
                    clause,
                    "expr",
                    terms.text(written),
                    "dataType",
                    value.type().sql());
        if (!(Evaluator.fold(value).value() instanceof Long count))
            throw QueryErrors.COUNT_IS_NULL.with("name", clause, "expr", terms.text(written));
        if (count < 0) throw QueryErrors.COUNT_IS_NEGATIVE.with("name", clause, "v", count);
        return count;
    }

    static LogicalPlan sample(Relation.Sample sample, LogicalPlan input) {
        double fraction = sample.upper() - sample.lower();
        if (!(fraction >= 0) || (!sample.withReplacement() && fraction > 1 + 1e-6))
            throw QueryErrors.SAMPLE_FRACTION.with("fraction", fraction);
        long seed = sample.seed() == null ? ThreadLocalRandom.current().nextLong() : sample.seed();
        return new Sample(sample.lower(), sample.upper(), sample.withReplacement(), seed, input);
    }

    /// The rows, with a column for a time window in the clause. Over groups, only a key's window can be meant.
    private static Analyzed timed(Analyzer analyzer, Analyzed rows, List<? extends Term> written) {
        return rows.groups == null ? TimeWindows.add(analyzer, rows, written, List.of()) : rows;
    }

    private static Terms reachingBack(Analyzer analyzer, Analyzed input) {
        return new Terms(analyzer, Scope.of(analyzer.settings, input).reachingBack());
    }

    private static LogicalPlan keyed(
            Analyzed input,
            List<SortKey> keys,
            String clause,
            BiFunction<List<SortKey>, LogicalPlan, LogicalPlan> node) {
        List<Expression> values = new ArrayList<>(SortKey.values(keys));
        if (values.stream()
                .anyMatch(value -> value.contains(part -> part instanceof Subquery subquery && !subquery.isConstant())))
            throw SubqueryErrors.MISPLACED.with("clause", clause);
        LogicalPlan plan = prepare(input, values, clause);
        Iterator<Expression> ready = values.iterator();
        return node.apply(SortKey.map(keys, _ -> ready.next()), plan);
    }

    /// The input's plan with whatever else `values` need, which are rewritten to read it.
    private static LogicalPlan prepare(Analyzed input, List<Expression> values, String clause) {
        Map<Expression, Attribute> aggregates = new LinkedHashMap<>();
        Groups groups = input.groups;
        if (groups != null) {
            values.replaceAll(groups::selected);
            List<Attribute> visible = input.output();
            values.replaceAll(value -> groups.lift(value, aggregates, column -> {
                if (!visible.contains(column))
                    throw NameErrors.unknownColumn(
                            List.of(column.name()), input.schema().names());
                return column;
            }));
        }
        if (!aggregates.isEmpty() && hasWindow(input.wide))
            throw AggregateErrors.MISPLACED.with(
                    "invalidExprSqls",
                    Placement.text(aggregates.keySet().iterator().next()),
                    "clause",
                    clause + " of a query with windows");
        Set<Attribute> needed = new LinkedHashSet<>();
        for (Expression value : values) needed.addAll(value.references());
        LogicalPlan plan = Over.extract(values, exposing(input.wide, needed, Groups.assignments(aggregates)));
        for (Expression value : values) Placement.plain(value, clause);
        return plan;
    }

    private static boolean hasWindow(LogicalPlan plan) {
        return plan instanceof Window
                || (!(plan instanceof Aggregate) && hasWindow(plan.children().getFirst()));
    }

    /// A plan that also gives columns which its projections dropped, and further aggregates of its groups.
    private static LogicalPlan exposing(LogicalPlan plan, Set<Attribute> needed, List<Assignment> aggregates) {
        Set<Attribute> missing = new LinkedHashSet<>(needed);
        plan.output().forEach(missing::remove);
        if (missing.isEmpty()) return plan;
        return switch (plan) {
            case Project project ->
                new Project(
                        LogicalPlan.concat(
                                project.assignments(),
                                missing.stream().map(Assignment::keep).toList()),
                        exposing(project.child(), missing, aggregates));
            case Aggregate group ->
                new Aggregate(group.keys(), LogicalPlan.concat(group.aggregates(), aggregates), group.child());
            default -> plan.mapChildren(child -> exposing(child, missing, aggregates));
        };
    }
}
