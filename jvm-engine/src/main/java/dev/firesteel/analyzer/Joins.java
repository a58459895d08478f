package dev.firesteel.analyzer;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.JoinType;
import dev.firesteel.plan.LateralJoin;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Resolves joins.
final class Joins {
    private Joins() {}

    static Analyzed join(Analyzer analyzer, Relation.Join join) {
        Analyzed left = analyzer.relation(join.left());
        JoinType type = join.kind() == Relation.JoinKind.CROSS
                ? JoinType.INNER
                : JoinType.valueOf(join.kind().name());
        if (!join.lateral()) return join(analyzer, join, type, left, analyzer.relation(join.right()));
        if (type != JoinType.INNER && type != JoinType.LEFT) throw SubqueryErrors.LATERAL_KIND.with("joinType", type);
        Term condition = join.criteria() instanceof Relation.On on ? on.condition() : null;
        if (join.criteria() instanceof Relation.On
                && (condition == null
                        || type == JoinType.INNER
                        || condition.equals(new Term.Literal(true, Atomic.BOOLEAN)))) {
            Analyzed applied = TableFunctions.lateral(analyzer, left, join.right(), type == JoinType.LEFT);
            if (applied != null) return condition == null ? applied : Clauses.filter(analyzer, applied, condition);
        }
        Analyzer.Outer outer = new Analyzer.Outer(Scope.of(analyzer.settings, left), new HashMap<>());
        Analyzed right = analyzer.inside(outer).relation(join.right());
        if (!outer.aggregates().isEmpty())
            throw SubqueryErrors.OUTER_NOT_ALLOWED.with("clause", "an aggregate of a lateral subquery");
        Correlations.check(right.wide, analyzer.settings);
        if (Correlations.draws(right.wide) && !Correlations.hasOneRow(left.wide))
            throw SubqueryErrors.RANDOM_LATERAL.with();
        return join(analyzer, join, type, left, right);
    }

    private static Analyzed join(
            Analyzer analyzer, Relation.Join join, JoinType type, Analyzed left, Analyzed written) {
        Map<Attribute, Attribute> renamed = new HashMap<>();
        Analyzed right = apart(written, new HashSet<>(left.wide.output()), renamed);
        Lineage lineage = Lineage.of(left, written, renamed);
        Analyzed both = new Analyzed(
                left.wide,
                LogicalPlan.concat(left.columns, right.columns),
                LogicalPlan.concat(left.hidden, right.hidden),
                lineage);
        List<Key> keys = keys(analyzer, join.criteria(), left, right);
        Expression condition = join.criteria() instanceof Relation.On(Term on) && on != null
                ? condition(analyzer.terms(both), on)
                : And.of(keys.stream()
                        .map(key -> analyzer.call("=", key.left.column(), key.right.column()))
                        .toList());
        boolean straddles = condition.contains(node -> node instanceof Subquery
                && !left.wide.output().containsAll(node.references())
                && !right.wide.output().containsAll(node.references()));
        boolean readsBoth = condition.contains(node -> node instanceof Subquery subquery
                && subquery.kind() != Subquery.Kind.SCALAR
                && Stream.of(left, right)
                        .allMatch(side -> subquery.arguments().stream().anyMatch(side.wide.output()::contains)));
        if (readsBoth || (straddles && type != JoinType.INNER)) throw SubqueryErrors.BOTH_SIDES.with();
        LogicalPlan plan = join.lateral()
                ? new LateralJoin(type == JoinType.LEFT, condition, left.wide, right.wide)
                : new Join(type, condition, left.wide, right.wide);
        List<Binding> columns = new ArrayList<>(padded(left.columns, type.padsLeft()));
        List<Binding> hidden = new ArrayList<>(padded(left.hidden, type.padsLeft()));
        if (type.emitsRight()) {
            columns.addAll(padded(right.columns, type.padsRight()));
            hidden.addAll(padded(right.hidden, type.padsRight()));
        }
        List<Binding> merged = new ArrayList<>();
        List<Assignment> computed = new ArrayList<>();
        for (Key key : keys) {
            Binding first = padded(List.of(key.left), type.padsLeft()).getFirst();
            Binding second = padded(List.of(key.right), type.padsRight()).getFirst();
            if (type == JoinType.FULL)
                computed.add(Assignment.fresh(
                        first.column().name(), analyzer.call("coalesce", first.column(), second.column())));
            merged.add(
                    type == JoinType.FULL
                            ? new Binding(List.of(), computed.getLast().column())
                            : type == JoinType.RIGHT ? second : first);
            for (Binding side : List.of(first, second)) {
                if (columns.remove(side) && side != merged.getLast()) hidden.add(side);
            }
        }
        return new Analyzed(
                computed.isEmpty() ? plan : Project.adding(computed, plan),
                LogicalPlan.concat(merged, columns),
                hidden,
                lineage);
    }

    /// The two columns that a name in `USING` stands for.
    private record Key(Binding left, Binding right) {}

    private static List<Key> keys(Analyzer analyzer, Relation.Criteria criteria, Analyzed left, Analyzed right) {
        List<String> names = switch (criteria) {
            case Relation.On _ -> List.of();
            case Relation.Using(List<String> columns) -> columns;
            case Relation.Natural _ ->
                left.schema().names().stream()
                        .distinct()
                        .filter(name -> right.schema().names().stream()
                                .anyMatch(other -> analyzer.settings.sameName(name, other)))
                        .toList();
        };
        return names.stream()
                .map(name ->
                        new Key(usingColumn(analyzer, left, name, "left"), usingColumn(analyzer, right, name, "right")))
                .toList();
    }

    private static Binding usingColumn(Analyzer analyzer, Analyzed side, String name, String which) {
        for (Binding binding : side.columns) {
            if (analyzer.settings.sameName(binding.column().name(), name)) return binding;
        }
        throw NameErrors.UNKNOWN_USING_COLUMN.with(
                "side",
                which,
                "colName",
                NameErrors.quote(name),
                "suggestion",
                NameErrors.quoteEach(side.schema().names()));
    }

    private static Expression condition(Terms terms, Term written) {
        Expression condition = terms.condition(
                written,
                (text, type) -> QueryErrors.JOIN_NOT_BOOLEAN.with("joinCondition", text, "conditionType", type));
        if (!condition.deterministic()) throw QueryErrors.RANDOM_CONDITION.with("sqlExprs", terms.text(written));
        return Placement.plain(condition, "a join condition");
    }

    /// The frame, with new ids for those of its columns that are taken.
    static Analyzed apart(Analyzed frame, Set<Attribute> taken, Map<Attribute, Attribute> renamed) {
        List<Attribute> output = frame.wide.output();
        if (Collections.disjoint(taken, output)) return frame;
        List<Assignment> assignments = new ArrayList<>();
        for (Attribute column : new LinkedHashSet<>(output)) {
            if (taken.contains(column)) renamed.put(column, column.renewed());
            assignments.add(new Assignment(renamed.getOrDefault(column, column), column));
        }
        UnaryOperator<Binding> rename = binding -> new Binding(
                binding.qualifier(),
                renamed.getOrDefault(binding.column(), binding.column())
                        .withName(binding.column().name()));
        return new Analyzed(
                new Project(assignments, frame.wide),
                LogicalPlan.map(frame.columns, rename),
                LogicalPlan.map(frame.hidden, rename),
                Lineage.NONE);
    }

    private static List<Binding> padded(List<Binding> columns, boolean withNulls) {
        return withNulls
                ? LogicalPlan.map(
                        columns,
                        binding -> new Binding(
                                binding.qualifier(), binding.column().withNullable(true)))
                : columns;
    }
}
