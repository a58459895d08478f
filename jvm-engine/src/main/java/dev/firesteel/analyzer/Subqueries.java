package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Subquery;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/// Resolves subqueries that stand for values.
record Subqueries(Terms terms) {
    Expression scalar(Relation query) {
        return subquery(query, plan -> {
            int width = plan.output().size();
            if (plan.children().stream().anyMatch(Aggregate.class::isInstance)
                    && !OuterReference.columnsIn(plan).isEmpty())
                terms.scope().settings().requireDefault(Keys.SINGLE_JOIN);
            if (width != 1) throw SubqueryErrors.SEVERAL_COLUMNS.with("number", width);
            return new Subquery(Subquery.Kind.SCALAR, plan, List.of());
        });
    }

    Expression exists(Relation query) {
        return subquery(query, plan -> new Subquery(Subquery.Kind.EXISTS, plan, List.of()));
    }

    Expression in(Term value, Relation query) {
        return subquery(query, plan -> {
            List<Attribute> columns = plan.output();
            terms.scope().settings().requireDefault(Keys.LEGACY_EMPTY_IN);
            boolean several = value instanceof Term.Call call && call.name().equals("struct");
            List<Expression> values =
                    several ? terms.resolveAll(((Term.Call) value).arguments()) : List.of(terms.resolve(value));
            if (values.size() != columns.size())
                throw SubqueryErrors.IN_WIDTH.with("leftLength", values.size(), "rightLength", columns.size());
            Settings settings = terms.analyzer().settings;
            List<Expression> sought = new ArrayList<>();
            List<Assignment> offered = new ArrayList<>();
            for (Attribute column : columns) {
                Expression left = Structs.renamedLike(column.type(), values.get(sought.size()), settings);
                DataType type = Coercion.widerType(left.type(), column.type(), settings);
                if (type == null || !Placement.isOrdered(type))
                    throw SubqueryErrors.IN_TYPES.with(
                            "leftType",
                            left.type().sql(),
                            "rightType",
                            column.type().sql());
                sought.add(Casts.coerce(left, type, settings));
                offered.add(Assignment.fresh(column.name(), Casts.coerce(column, type, settings)));
            }
            return new Subquery(Subquery.Kind.IN, new Project(offered, plan), sought);
        });
    }

    /// An aggregate of the outer query's columns alone belongs to that query.
    Expression assignAggregate(Expression aggregate, Term written) {
        Analyzer.Outer outer = terms.analyzer().outer;
        if (outer == null || !aggregate.contains(OuterReference.class::isInstance)) return aggregate;
        if (aggregate.contains(
                node -> node instanceof AggregateCall call && call.aggregator().observesOrder()))
            throw SubqueryErrors.OUTER_NOT_ALLOWED.with("clause", "an aggregate that depends on order");
        if (!aggregate.references().isEmpty())
            throw SubqueryErrors.MIXED_AGGREGATE.with("function", terms.text(written));
        Expression outside =
                aggregate.transformUp(node -> node instanceof OuterReference(Attribute column) ? column : node);
        Attribute column = Attribute.fresh(terms.name(written), outside);
        outer.aggregates().put(column, outside);
        return new OuterReference(column);
    }

    private Expression subquery(Relation query, Function<LogicalPlan, Subquery> use) {
        Analyzer.Outer outer = new Analyzer.Outer(terms.scope(), new LinkedHashMap<>());
        Subquery subquery =
                use.apply(terms.analyzer().inside(outer).relation(query).plan());
        List<Attribute> read = List.copyOf(OuterReference.columnsIn(subquery.plan()));
        if (read.isEmpty()) return subquery;
        Correlations.check(subquery.plan(), terms.scope().settings());
        if (read.stream().anyMatch(column -> column.type().contains(MapType.class::isInstance)))
            terms.scope().settings().requireDefault(Keys.OUTER_MAPS);
        return subquery.correlated(
                read,
                read.stream()
                        .map(column -> outer.aggregates().getOrDefault(column, column))
                        .toList());
    }
}
