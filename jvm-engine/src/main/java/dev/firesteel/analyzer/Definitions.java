package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.Join;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.RecursiveUnion;
import dev.firesteel.plan.Sort;
import dev.firesteel.plan.Window;
import dev.firesteel.plan.WorkingTable;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// Resolves `WITH`. Every use of a definition gets the very same plan, which lets the optimizer compute it once.
final class Definitions {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    private Definitions() {}

    static Analyzed with(Analyzer analyzer, Relation.With with) {
        if (analyzer.settings.get(Keys.CTE_PRECEDENCE).equals("LEGACY"))
            throw CommonErrors.notImplemented("the legacy precedence of nested WITH clauses");
        Analyzer inner = analyzer;
        Set<String> names = new HashSet<>();
        for (Relation.Definition definition : with.definitions()) {
            if (analyzer.declared.tables().containsKey(analyzer.fold(definition.name()))
                    && analyzer.settings.get(Keys.CTE_PRECEDENCE).equals("EXCEPTION"))
                throw QueryErrors.SHADOWED_DEFINITION.with("name", NameErrors.quote(definition.name()));
            if (!names.add(analyzer.fold(definition.name())))
                throw QueryErrors.DUPLICATE_DEFINITION.with("duplicateNames", NameErrors.quote(definition.name()));
            Analyzed result = with.recursive()
                    ? recursive(inner, definition, definition.query())
                    : named(inner, definition, inner.relation(definition.query()));
            inner = inner.withTable(definition.name(), () -> result);
        }
        return inner.relation(with.body());
    }

    private static Analyzed named(Analyzer analyzer, Relation.Definition definition, Analyzed query) {
        return Tables.aliased(analyzer, query, new Relation.Aliased(query, definition.name(), definition.columns()));
    }

    private static Analyzed recursive(Analyzer analyzer, Relation.Definition definition, Relation query) {
        if (query instanceof Relation.With with) {
            // The inner definitions are in reach of both halves.
            Relation.Definition bare = new Relation.Definition(
                    definition.name(), definition.columns(), with.body(), definition.maxRecursionLevel());
            Relation whole = new Relation.With(List.of(bare), true, new Relation.Table(List.of(definition.name())));
            return refusing(analyzer, definition)
                    .relation(new Relation.With(with.definitions(), with.recursive(), whole));
        }
        if (!(query instanceof Relation.SetOperation(Relation.SetOperator operator, boolean all, List<Relation> inputs))
                || operator != Relation.SetOperator.UNION) {
            return named(analyzer, definition, refusing(analyzer, definition).relation(query));
        }
        Relation first = inputs.size() == 2
                ? inputs.getFirst()
                : new Relation.SetOperation(operator, all, inputs.subList(0, inputs.size() - 1));
        LogicalPlan anchor = named(
                        analyzer, definition, refusing(analyzer, definition).relation(first))
                .plan();
        long id = NEXT_ID.getAndIncrement();
        Supplier<List<Attribute>> columns = () -> LogicalPlan.map(
                anchor.output(), column -> Attribute.fresh(column.toField().asNullable()));
        int[] uses = {0};
        LogicalPlan step = analyzer.withTable(definition.name(), () -> {
                    uses[0]++;
                    return Analyzed.of(new WorkingTable(id, columns.get()));
                })
                .relation(inputs.getLast())
                .plan();
        if (uses[0] == 0) return named(analyzer, definition, analyzer.relation(query));
        if (!all) throw QueryErrors.RECURSION_NEEDS_ALL.with();
        if (uses[0] > 1) throw QueryErrors.RECURSION_COUNT.with();
        if (!readsPlainly(step, id)) throw QueryErrors.RECURSION_PLACE.with();
        List<Attribute> output = columns.get();
        List<Attribute> wider =
                SetOperations.union(analyzer, List.of(anchor, step), "UNION").output();
        for (int at = 0; at < output.size(); at++) {
            if (!wider.get(at).type().asNullable().equals(output.get(at).type()))
                throw QueryErrors.RECURSION_TYPES.with(
                        "left",
                        output.get(at).type().sql(),
                        "right",
                        step.output().get(at).type().sql());
        }
        int rounds =
                Objects.requireNonNullElse(definition.maxRecursionLevel(), analyzer.settings.get(Keys.RECURSION_LIMIT));
        List<DataType> types = Expression.types(output);
        return Analyzed.of(new RecursiveUnion(
                id,
                rounds < 0 ? Integer.MAX_VALUE : rounds,
                output,
                SetOperations.castTo(analyzer, anchor, types),
                SetOperations.castTo(analyzer, step, types)));
    }

    private static Analyzer refusing(Analyzer analyzer, Relation.Definition definition) {
        return analyzer.withTable(definition.name(), () -> {
            throw QueryErrors.RECURSION_SHAPE.with();
        });
    }

    /// Whether the working table is read where more rows can only add to the result.
    private static boolean readsPlainly(LogicalPlan plan, long id) {
        return switch (plan) {
            case WorkingTable table -> table.id() == id;
            case Aggregate _, Window _, Sort _ -> false;
            case Join join ->
                (!join.type().padsLeft() && readsPlainly(join.left(), id))
                        || (join.type().emitsRight() && !join.type().padsRight() && readsPlainly(join.right(), id));
            default -> plan.children().stream().anyMatch(child -> readsPlainly(child, id));
        };
    }
}
