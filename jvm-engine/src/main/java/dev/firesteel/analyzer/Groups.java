package dev.firesteel.analyzer;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Expand;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The keys of a `GROUP BY`, and the rewriting of expressions over its input into ones over its result.
///
/// @param keys each key's column in the result, and its value in the input
/// @param sets for each grouping set, which keys it has; null without grouping sets
/// @param setId the column that holds `grouping_id()`
/// @param items the columns of the select list that aggregate, by their values; filled in once that is built
record Groups(
        Analyzer analyzer,
        List<Assignment> keys,
        @Nullable List<BitSet> sets,
        Attribute setId,
        Map<Expression, Attribute> items) {
    private static final int MAX_KEYS = 64;
    private static final int MAX_SETS = 1 << 16;

    /// `grouping(key)` or `grouping_id(keys)`, until the groups are known.
    record Membership(boolean single, List<Expression> children) implements Expression {
        @Override
        public DataType type() {
            return single ? Atomic.BYTE : Atomic.LONG;
        }

        @Override
        public boolean nullable() {
            return false;
        }

        @Override
        public Expression withChildren(List<Expression> keys) {
            return new Membership(single, keys);
        }
    }

    /// @param resolver gives the value of a key
    static Groups of(Analyzer analyzer, List<Grouping> clause, Function<Term, Expression> resolver) {
        List<Expression> values = new ArrayList<>();
        ToIntFunction<Term> number = term -> {
            Expression value = resolver.apply(term);
            for (int at = 0; at < values.size(); at++) {
                if (same(values.get(at), value)) return at;
            }
            values.add(value);
            return values.size() - 1;
        };
        List<BitSet> sets = List.of(new BitSet());
        for (Grouping item : clause) sets = product(sets, setsOf(item, number));
        boolean plain = clause.stream().allMatch(Grouping.Key.class::isInstance);
        if (!plain && values.size() > MAX_KEYS) throw AggregateErrors.TOO_MANY_KEYS.with("maxSize", MAX_KEYS);
        List<Assignment> keys = new ArrayList<>();
        for (Expression value : values) {
            if (value.type().contains(part -> part == Atomic.VARIANT))
                throw AggregateErrors.UNGROUPABLE.with(
                        "sqlExpr",
                        Placement.text(value),
                        "dataType",
                        value.type().sql());
            String name = value instanceof Attribute column ? column.name() : "key";
            if (plain && value instanceof Attribute column) keys.add(Assignment.keep(column));
            else keys.add(new Assignment(Attribute.fresh(name, value.type(), !plain || value.nullable()), value));
        }
        return new Groups(
                analyzer,
                keys,
                plain ? null : sets,
                Attribute.fresh("grouping_id", Atomic.LONG, false),
                new HashMap<>());
    }

    /// An expression over the result.
    ///
    /// @param aggregates those that it needs are added
    /// @param other what to do with a column that is no key
    Expression lift(Expression node, Map<Expression, Attribute> aggregates, UnaryOperator<Attribute> other) {
        if (node instanceof AggregateCall call)
            return aggregates.computeIfAbsent(call, _ -> Attribute.fresh(call.name(), call));
        if (node instanceof Membership membership) return bits(membership);
        for (Assignment key : keys) {
            if (!(node instanceof Literal && sets == null) && same(key.value(), node)) return key.column();
        }
        return node instanceof Attribute column
                ? other.apply(column)
                : node.mapChildren(child -> lift(child, aggregates, other));
    }

    /// An expression with the columns of the select list in place of their values.
    Expression selected(Expression node) {
        Attribute column = items.get(node);
        return column != null ? column : node.mapChildren(this::selected);
    }

    /// Whether two expressions are equal but for the order of operands that has no effect.
    private static boolean same(Expression first, Expression second) {
        if (first.equals(second)) return true;
        if (!(first instanceof Call left && second instanceof Call right)
                || !left.kernel().equals(right.kernel())
                || !left.type().equals(right.type())
                || left.children().size() != right.children().size()) return false;
        boolean swapped = Set.of("+", "*", "=").contains(left.name())
                && left.children().size() == 2
                && same(left.argument(0), right.argument(1))
                && same(left.argument(1), right.argument(0));
        return swapped
                || IntStream.range(0, left.children().size())
                        .allMatch(at -> same(left.argument(at), right.argument(at)));
    }

    static List<Assignment> assignments(Map<Expression, Attribute> aggregates) {
        return aggregates.entrySet().stream()
                .map(each -> new Assignment(each.getValue(), each.getKey()))
                .toList();
    }

    LogicalPlan plan(Map<Expression, Attribute> aggregates, LogicalPlan input) {
        if (sets == null)
            return new Aggregate(
                    LogicalPlan.map(keys, key -> new Assignment(key.column(), comparable(key.value()))),
                    assignments(aggregates),
                    input);
        List<Assignment> computed = keys.stream()
                .map(key -> Assignment.fresh(key.column().name(), comparable(key.value())))
                .toList();
        List<Attribute> added = new ArrayList<>(Assignment.columns(keys));
        // The same set may be listed twice, so its number is a key as well.
        added.addAll(List.of(setId, Attribute.fresh("grouping_set", Atomic.INT, false)));
        List<List<Expression>> projections = new ArrayList<>();
        for (BitSet set : sets) {
            List<Expression> row = new ArrayList<>(input.output());
            long id = 0;
            for (int key = 0; key < keys.size(); key++) {
                Attribute value = computed.get(key).column();
                row.add(set.get(key) ? value : Literal.nullOf(value.type()));
                id = id << 1 | (set.get(key) ? 0 : 1);
            }
            row.addAll(List.of(Literal.of(id), Literal.of(projections.size())));
            projections.add(row);
        }
        Expand expand =
                new Expand(projections, LogicalPlan.concat(input.output(), added), Project.adding(computed, input));
        return new Aggregate(added.stream().map(Assignment::keep).toList(), assignments(aggregates), expand);
    }

    private Expression comparable(Expression key) {
        return key.type().isNested() ? analyzer.call("$sort_maps", key) : key;
    }

    private Expression bits(Membership membership) {
        if (sets == null) throw AggregateErrors.NO_GROUPING_SETS.with();
        List<Expression> values = Assignment.values(keys);
        String known = values.stream().map(Placement::text).collect(Collectors.joining(", "));
        if (!membership.single) {
            if (!membership.children.isEmpty() && !membership.children.equals(values))
                throw AggregateErrors.NOT_THE_KEYS.with("groupByColumns", known);
            return setId;
        }
        int position = membership.children.size() == 1 ? values.indexOf(membership.children.getFirst()) : -1;
        if (position < 0) throw AggregateErrors.NOT_A_KEY.with("groupingColumns", known);
        Expression shifted = analyzer.call("shiftright", setId, Literal.of(values.size() - 1 - position));
        return Casts.coerce(analyzer.call("&", shifted, Literal.of(1L)), Atomic.BYTE, analyzer.settings);
    }

    private static List<BitSet> setsOf(Grouping item, ToIntFunction<Term> number) {
        List<BitSet> sets = new ArrayList<>();
        switch (item) {
            case Grouping.Key(Term key) -> sets.add(setOf(List.of(key), number));
            case Grouping.Tuple(List<Term> members) -> sets.add(setOf(members, number));
            case Grouping.Rollup(List<List<Term>> units) -> {
                sets.add(new BitSet());
                for (List<Term> unit : units) sets.addFirst(union(sets.getFirst(), setOf(unit, number)));
            }
            case Grouping.Cube(List<List<Term>> units) -> {
                sets.add(new BitSet());
                for (List<Term> unit : units) sets = product(sets, List.of(setOf(unit, number), new BitSet()));
            }
            case Grouping.Sets(List<Grouping> members, List<Term> declared) -> {
                setOf(declared, number);
                for (Grouping member : members) sets.addAll(setsOf(member, number));
            }
        }
        return sets;
    }

    private static BitSet setOf(List<Term> members, ToIntFunction<Term> number) {
        BitSet set = new BitSet();
        for (Term member : members) set.set(number.applyAsInt(member));
        return set;
    }

    private static List<BitSet> product(List<BitSet> first, List<BitSet> second) {
        if ((long) first.size() * second.size() > MAX_SETS)
            throw CommonErrors.limitExceeded("The number of grouping sets", String.valueOf(MAX_SETS));
        List<BitSet> sets = new ArrayList<>();
        for (BitSet left : first) {
            for (BitSet right : second) sets.add(union(left, right));
        }
        return sets;
    }

    private static BitSet union(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.or(second);
        return both;
    }
}
