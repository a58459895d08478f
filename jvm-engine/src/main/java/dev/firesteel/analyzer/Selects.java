package dev.firesteel.analyzer;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Resolves `SELECT` with its `GROUP BY`, `HAVING` and `DISTINCT`, and `groupBy().agg()`.
final class Selects {
    private Selects() {}

    static Analyzed select(Analyzer analyzer, Relation.Select select) {
        Terms terms = analyzer.terms(
                TimeWindows.add(analyzer, analyzer.relation(select.from()), select.items(), select.groupBy()));
        SelectList list = new SelectList(terms);
        for (Term item : terms.expand(select.items())) list.add(item);
        Analyzed result;
        if (select.groupBy().isEmpty() && select.having() != null) analyzer.settings.requireDefault(Keys.LEGACY_HAVING);
        if (select.groupBy().isEmpty() && select.having() == null) {
            result = list.build();
        } else {
            Groups groups = isAll(terms.in(terms.scope().orElse(list.aliases())), select.groupBy())
                    ? byAll(terms, list)
                    : Groups.of(analyzer, select.groupBy(), key -> key(terms, list, select, key));
            result = list.build(
                    groups, select.having() == null ? Literal.TRUE : having(terms, list, groups, select.having()));
        }
        return select.distinct() ? distinct(result) : result;
    }

    static Analyzed distinct(Analyzed input) {
        Placement.requireComparable(input.output());
        return input.withPlan(Aggregate.distinct(Project.keeping(new LinkedHashSet<>(input.output()), input.wide)));
    }

    static Analyzed aggregate(Analyzer analyzer, Analyzed input, List<Grouping> groupBy, List<Term> aggregates) {
        Terms terms = analyzer.terms(TimeWindows.add(analyzer, input, aggregates, groupBy));
        List<Grouping> expanded = new ArrayList<>();
        for (Grouping item : groupBy) {
            if (item instanceof Grouping.Key(Term key))
                terms.expand(List.of(key)).forEach(each -> expanded.add(new Grouping.Key(each)));
            else expanded.add(item);
        }
        SelectList list = new SelectList(terms);
        boolean plain = expanded.stream().allMatch(Grouping.Key.class::isInstance);
        Map<Term, Expression> known = new HashMap<>();
        Groups groups = Groups.of(analyzer, expanded, key -> {
            if (plain || !known.containsKey(key)) {
                list.add(key);
                known.putIfAbsent(key, checkedKey(list.items().getLast().value()));
            }
            return requireNonNull(known.get(key));
        });
        for (Term aggregate : terms.expand(aggregates)) list.add(aggregate);
        return list.build(groups, Literal.TRUE);
    }

    private static Expression key(Terms terms, SelectList list, Relation.Select select, Term key) {
        List<SelectList.Item> items = list.items();
        Expression value;
        if (key instanceof Term.Literal(Long position, DataType type)
                && type == Atomic.INT
                && terms.scope().settings().get(Keys.GROUP_BY_ORDINAL)) {
            if (select.items().stream().anyMatch(Term.Star.class::isInstance))
                throw AggregateErrors.STAR_WITH_POSITIONS.with();
            if (position < 1 || position > items.size())
                throw AggregateErrors.KEY_OUT_OF_RANGE.with("index", position, "size", items.size());
            value = items.get(position.intValue() - 1).value();
            if (Placement.aggregates(value))
                throw AggregateErrors.AGGREGATE_AT_POSITION.with("index", position, "aggExpr", Placement.text(value));
            requireNoAlias(list, items.get(position.intValue() - 1));
        } else {
            Expression named = terms.in(terms.scope()
                            .orElse(terms.scope().settings().get(Keys.GROUP_BY_ALIASES) ? list.aliases() : List.of()))
                    .resolve(key);
            for (SelectList.Item item : items) {
                if (list.aliases().contains(item.column()) && named.references().contains(item.column()))
                    requireNoAlias(list, item);
            }
            value = list.inlined(named);
        }
        return checkedKey(value);
    }

    private static Expression checkedKey(Expression value) {
        if (value.contains(AggregateCall.class::isInstance))
            throw AggregateErrors.AGGREGATE_AS_KEY.with("sqlExpr", Placement.text(value));
        if (value.contains(Groups.Membership.class::isInstance)) throw AggregateErrors.NO_GROUPING_SETS.with();
        return Placement.plain(value, "GROUP BY");
    }

    private static boolean isAll(Terms terms, List<Grouping> groupBy) {
        return groupBy.size() == 1 && groupBy.getFirst() instanceof Grouping.Key(Term key) && meansAll(terms, key);
    }

    /// Whether a term is the keyword `ALL`, and no column of that name.
    static boolean meansAll(Terms terms, Term key) {
        return key instanceof Term.Column column
                && column.name().size() == 1
                && column.name().getFirst().equalsIgnoreCase("all")
                && terms.meanings(column).isEmpty();
    }

    private static Groups byAll(Terms terms, SelectList list) {
        List<Grouping> positions = new ArrayList<>();
        List<Expression> values =
                list.items().stream().map(item -> list.inlined(item.value())).toList();
        for (int at = 0; at < values.size(); at++) {
            if (Placement.aggregates(values.get(at))) continue;
            requireNoAlias(list, list.items().get(at));
            positions.add(new Grouping.Key(new Term.Ordinal(at)));
        }
        Groups groups =
                Groups.of(terms.analyzer(), positions, key -> checkedKey(values.get(((Term.Ordinal) key).position())));
        for (int at = 0; positions.isEmpty() && at < values.size(); at++) {
            groups.lift(values.get(at), new HashMap<>(), _ -> {
                throw AggregateErrors.UNCLEAR_ALL.with();
            });
        }
        return groups;
    }

    /// An alias comes before a column of the input, unless that is a key or stands within an aggregate.
    private static Expression having(Terms terms, SelectList list, Groups groups, Term written) {
        Set<String> keys = new HashSet<>();
        for (Assignment key : groups.keys()) {
            if (key.value() instanceof Attribute column)
                keys.add(terms.analyzer().fold(column.name()));
        }
        List<Attribute> preferred = list.aliases().stream()
                .filter(alias -> !keys.contains(terms.analyzer().fold(alias.name())))
                .toList();
        Scope input = terms.scope().orElse(list.aliases());
        Expression value = list.inlined(
                terms.in(input.preferring(preferred).withinAggregates(input)).resolve(written));
        Expression condition = Casts.cast(value, Atomic.BOOLEAN, input.settings());
        if (condition.contains(Over.class::isInstance))
            throw AggregateErrors.WINDOW_IN_CONDITION.with("clauseName", "HAVING");
        return condition;
    }

    private static void requireNoAlias(SelectList list, SelectList.Item key) {
        if (!list.inlined(key.value()).equals(key.value())) throw AggregateErrors.ALIAS_IN_KEY.with();
    }
}
