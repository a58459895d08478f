package dev.firesteel.analyzer;

import dev.firesteel.catalog.Catalog;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.Hint;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.Limit;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Table;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Resolves relations. An instance stands for one place in a query, and knows what is declared around that place.
public final class Analyzer {
    final Settings settings;
    final Catalog catalog;
    final Ranges ranges;

    /// The query around a subquery.
    final @Nullable Outer outer;

    final Declarations declared;

    /// Those that were resolved here, by their text and their input.
    final Map<List<Object>, Expression> subqueries = new HashMap<>();

    /// Makes the table of `range(...)`.
    @FunctionalInterface
    public interface Ranges {
        Table range(long start, long end, long step, @Nullable Integer partitions);
    }

    /// @param aggregates collects those that a subquery takes of the outer query's rows
    record Outer(Scope scope, Map<Attribute, Expression> aggregates) {}

    /// What `WITH`, `WINDOW` and hints have declared, by folded name.
    record Declarations(
            Map<String, Supplier<Analyzed>> tables,
            Map<String, dev.firesteel.plan.syntax.Window> windows,
            Map<String, Hint.Kind> hints) {}

    public Analyzer(Settings settings, Catalog catalog, Ranges ranges) {
        this(settings, catalog, ranges, null, new Declarations(Map.of(), Map.of(), Map.of()));
    }

    private Analyzer(Settings settings, Catalog catalog, Ranges ranges, @Nullable Outer outer, Declarations declared) {
        this.settings = settings;
        this.catalog = catalog;
        this.ranges = ranges;
        this.outer = outer;
        this.declared = declared;
    }

    public Analyzed analyze(Relation query) {
        try {
            return relation(query);
        } catch (QueryException error) {
            if (!error.errorClass().equals(NameErrors.NO_OUTER_QUERY)) throw error;
            return Analyzed.pending(query, error);
        }
    }

    /// A plain expression over a frame's columns.
    public Expression resolve(Term term, Analyzed input) {
        return Placement.plain(terms(input).resolve(term), "this place");
    }

    /// An expression that reads no column.
    public Expression resolve(Term term) {
        return resolve(term, Analyzed.of(InlineRows.ONE_ROW));
    }

    Analyzed relation(Relation query) {
        return switch (query) {
            case Analyzed done -> done.pending == null ? done : relation(done.pending.query());
            case Relation.Resolved other -> throw new IllegalArgumentException("not ours: " + other);
            case Relation.Table table -> Tables.named(this, table.name());
            case Relation.TableFunction function -> TableFunctions.alone(this, function);
            case Relation.OneRow _ -> Analyzed.of(InlineRows.ONE_ROW);
            case Relation.Values values -> Tables.values(this, values.rows());
            case Relation.Aliased aliased -> Tables.aliased(this, relation(aliased.child()), aliased);
            case Relation.Select select -> Selects.select(this, select);
            case Relation.Filter filter -> Clauses.filter(this, relation(filter.child()), filter.condition());
            case Relation.Join join -> Joins.join(this, join);
            case Relation.LateralView view -> TableFunctions.lateralView(this, view);
            case Relation.SetOperation operation -> SetOperations.combine(this, operation);
            case Relation.Sort sort -> Clauses.sort(this, sort);
            case Relation.Limit limit ->
                over(limit.child(), plan -> new Limit(0, Clauses.count(this, limit.count(), "LIMIT"), plan));
            case Relation.Offset offset ->
                over(offset.child(), plan -> new Limit(Clauses.count(this, offset.count(), "OFFSET"), Limit.ALL, plan));
            case Relation.Repartition move ->
                Clauses.repartition(this, relation(move.child()), move.partitions(), move.keys());
            case Relation.Sample sample -> over(sample.child(), plan -> Clauses.sample(sample, plan));
            case Relation.Hint hint -> Hints.apply(this, hint);
            case Relation.Pivot pivot -> Pivots.pivot(this, pivot);
            case Relation.Unpivot unpivot -> Pivots.unpivot(this, unpivot);
            case Relation.With with -> Definitions.with(this, with);
            case Relation.WithWindows with ->
                declaring(new Declarations(declared.tables, adding(declared.windows, with.windows()), declared.hints))
                        .relation(with.child());
            case FrameOperation operation -> FrameOperations.apply(this, operation);
        };
    }

    /// A node that passes on its input's columns.
    Analyzed over(Relation child, UnaryOperator<LogicalPlan> node) {
        Analyzed input = relation(child);
        return input.passing(node.apply(input.wide));
    }

    Terms terms(Analyzed input) {
        return new Terms(this, Scope.of(settings, input));
    }

    Expression call(String name, Expression... arguments) {
        return FunctionRegistry.call(settings, name, arguments);
    }

    Analyzer inside(Outer query) {
        return new Analyzer(settings, catalog, ranges, query, declared);
    }

    Analyzer withTable(String name, Supplier<Analyzed> definition) {
        return declaring(
                new Declarations(adding(declared.tables, Map.of(name, definition)), declared.windows, declared.hints));
    }

    Analyzer withHints(Map<String, Hint.Kind> hints) {
        return declaring(new Declarations(declared.tables, declared.windows, adding(declared.hints, hints)));
    }

    /// The form in which equal names are equal strings.
    String fold(String name) {
        return settings.get(Keys.CASE_SENSITIVE) ? name : name.toLowerCase(Locale.ROOT);
    }

    private Analyzer declaring(Declarations changed) {
        return new Analyzer(settings, catalog, ranges, outer, changed);
    }

    private <T> Map<String, T> adding(Map<String, T> known, Map<String, T> more) {
        Map<String, T> all = new HashMap<>(known);
        more.forEach((name, value) -> all.put(fold(name), value));
        return all;
    }
}
