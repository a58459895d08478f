package dev.firesteel.analyzer;

import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.context.FileFacts;
import dev.firesteel.plan.Aggregate;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Resolves terms. Aggregates, windows and generators stay where they were written, for the clause to take out or
/// to refuse.
record Terms(Analyzer analyzer, Scope scope) {
    /// Functions that may be written without parentheses.
    private static final Set<String> BARE_FUNCTIONS =
            Set.of("current_date", "current_timestamp", "current_user", "user", "session_user", "grouping__id");

    Expression resolve(Term term) {
        Settings settings = analyzer.settings;
        return switch (term) {
            case Term.Literal literal -> new Literal(literal.value(), literal.type());
            case Term.Column column -> column(column);
            case Term.Outer(Term column) -> outerColumn(column);
            case Term.Ordinal(int position) -> at(position).column();
            case Term.Star _, Term.MatchingColumns _ -> single(term);
            case Term.Alias alias -> resolve(alias.child());
            case Term.Call call -> new Calls(this).resolve(call, false);
            case Term.PythonCall call -> new Calls(this).python(call);
            case Term.Cast cast ->
                cast.orNull()
                        ? Casts.tryCast(resolve(cast.child()), cast.type(), settings)
                        : Casts.cast(resolve(cast.child()), cast.type(), settings);
            case Term.Case choice -> choice(choice);
            case Term.In in -> call("in", LogicalPlan.concat(List.of(in.value()), in.candidates()));
            case Term.Extract extract -> call("$extract", List.of(extract.child(), extract.key()));
            case Term.UpdateField update -> update(resolve(update.struct()), update.path(), update.value());
            case Term.ScalarSubquery(Relation query) -> once(term, () -> new Subqueries(this).scalar(query));
            case Term.Exists(Relation query) -> once(term, () -> new Subqueries(this).exists(query));
            case Term.InSubquery in -> once(term, () -> new Subqueries(this).in(in.value(), in.query()));
            case Term.Over over -> new Frames(this).over(over);
            case Term.Lambda _ -> throw NameErrors.MISPLACED_LAMBDA.with();
            case Term.NamedArgument named -> throw QueryErrors.MISPLACED_NAMED_ARGUMENT.with("name", named.name());
            case Term.Order _ -> throw QueryErrors.MISPLACED_ORDER.with("invalidExprSqls", text(term));
            case Term.TableArgument _ -> throw CommonErrors.notImplemented("a table as the argument of this function");
        };
    }

    List<Expression> resolveAll(List<? extends Term> terms) {
        List<Expression> resolved = new ArrayList<>(terms.size());
        for (Term term : expand(terms)) resolved.add(resolve(term));
        return resolved;
    }

    /// The terms, with columns in place of stars.
    List<Term> expand(List<? extends Term> terms) {
        return Stars.expand(this, terms);
    }

    SortKey sortKey(Term.Order key) {
        return sortKey(resolve(key.child()), key);
    }

    SortKey sortKey(Expression value, Term.Order key) {
        if (!Placement.isOrdered(value.type()))
            throw QueryErrors.NOT_SORTABLE.with("dataType", value.type().sql(), "sqlExpr", text(key.child()));
        return new SortKey(value, key.ascending(), key.nullsFirst());
    }

    /// A condition, or the error for its text and type.
    Expression condition(Term term, BiFunction<String, String, QueryException> notBoolean) {
        Expression value = resolve(term);
        if (value.type() == Atomic.NULL) return Casts.coerce(value, Atomic.BOOLEAN, analyzer.settings);
        if (value.type() != Atomic.BOOLEAN)
            throw notBoolean.apply(text(term), value.type().sql());
        return value;
    }

    Terms in(Scope other) {
        return new Terms(analyzer, other);
    }

    String text(Term term) {
        return new TermText(this).of(term);
    }

    /// The name of the column that a term gives.
    String name(Term term) {
        return term instanceof Term.Call call && TimeWindows.isCall(call)
                ? call.name().toLowerCase(Locale.ROOT)
                : new TermText(this).columnName(term);
    }

    Binding at(int position) {
        List<Binding> columns = scope.input().columns;
        if (position < 1 || position > columns.size())
            throw NameErrors.POSITION_OUT_OF_RANGE.with("index", position, "size", columns.size());
        return columns.get(position - 1);
    }

    /// The columns that a name may mean: several only if it was taken from a frame on both sides of a join.
    List<Expression> meanings(Term.Column column) {
        if (!(column.frame() instanceof Analyzed origin) || origin.isPending()) {
            Scope.Match match = scope.find(column.name());
            return match == null ? List.of() : List.of(fields(match.binding().column(), column.name(), match.part()));
        }
        Scope own = Scope.of(analyzer.settings, origin);
        Scope.Match match = own.find(column.name());
        if (match == null) throw own.unknown(column.name());
        return scope.find(origin, match.binding().column()).stream()
                .map(found -> fields(found.column(), column.name(), match.part()))
                .toList();
    }

    private Expression column(Term.Column column) {
        List<Expression> meanings = meanings(column);
        if (meanings.size() > 1) throw NameErrors.AMBIGUOUS_SELF_JOIN.with("name", NameErrors.quote(column.name()));
        if (!meanings.isEmpty()) return meanings.getFirst();
        if (column.name().getFirst().equals("_metadata") && readsFiles(scope.input().wide))
            return fields(FileFacts.marker(), column.name(), 0);
        Analyzer.Outer outer = analyzer.outer;
        if (outer != null && !in(outer.scope()).meanings(column).isEmpty()) return outerColumn(column);
        if (column.frame() != null) {
            throw NameErrors.FOREIGN_COLUMN.with(
                    "missingAttributes",
                    NameErrors.quote(column.name()),
                    "input",
                    NameErrors.quoteEach(scope.input().schema().names()));
        }
        String bare = column.name().getFirst().toLowerCase(Locale.ROOT);
        if (column.name().size() > 1 || !BARE_FUNCTIONS.contains(bare)) throw scope.unknown(column.name());
        return resolve(Term.Call.of(bare.replace("__", "_")));
    }

    private Expression outerColumn(Term column) {
        Analyzer.Outer outer = analyzer.outer;
        if (outer == null) throw NameErrors.NO_OUTER_QUERY.with("objectName", text(column));
        if (column instanceof Term.Column named
                && in(outer.scope()).meanings(named).isEmpty()) {
            if (meanings(named).isEmpty()) throw outer.scope().unknown(named.name());
            return column(named);
        }
        return in(outer.scope())
                .resolve(column)
                .transformUp(node -> node instanceof Attribute read ? new OuterReference(read) : node);
    }

    private static boolean readsFiles(LogicalPlan plan) {
        return plan instanceof Scan scan
                ? scan.table().hasFiles()
                : plan.children().size() == 1
                        && !(plan instanceof Aggregate)
                        && readsFiles(plan.children().getFirst());
    }

    private Expression fields(Expression column, List<String> name, int part) {
        Expression value = column;
        for (String field : name.subList(part + 1, name.size()))
            value = analyzer.call("$extract", value, Literal.of(field));
        return value;
    }

    /// A subquery that is written twice over the same input is one expression, so that it can be a grouping key.
    private Expression once(Term subquery, Supplier<Expression> resolve) {
        List<Object> place = List.of(subquery, scope.input(), scope.before());
        Expression known = analyzer.subqueries.get(place);
        if (known == null) known = resolve.get();
        analyzer.subqueries.put(place, known);
        return known;
    }

    private Expression single(Term star) {
        List<Term> columns = expand(List.of(star));
        if (columns.size() != 1 || star instanceof Term.Star) throw NameErrors.MISPLACED_STAR.with();
        return resolve(columns.getFirst());
    }

    private Expression call(String name, List<Term> arguments) {
        return analyzer.call(name, resolveAll(arguments).toArray(Expression[]::new));
    }

    private Expression choice(Term.Case choice) {
        List<Term> parts = new ArrayList<>();
        for (Term.When branch : choice.branches()) parts.addAll(List.of(branch.condition(), branch.value()));
        if (choice.otherwise() != null) parts.add(choice.otherwise());
        return analyzer.call("$case", parts.stream().map(this::resolve).toArray(Expression[]::new));
    }

    private Expression update(Expression struct, List<String> path, @Nullable Term value) {
        Literal field = Literal.of(path.getFirst());
        if (path.size() > 1) {
            Expression inner = update(analyzer.call("$extract", struct, field), path.subList(1, path.size()), value);
            return analyzer.call("$with_field", struct, field, inner);
        }
        return value == null
                ? analyzer.call("$drop_field", struct, field)
                : analyzer.call("$with_field", struct, field, resolve(value));
    }
}
