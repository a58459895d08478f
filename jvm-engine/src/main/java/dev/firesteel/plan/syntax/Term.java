package dev.firesteel.plan.syntax;

import dev.firesteel.expression.PythonFunction;
import dev.firesteel.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An expression whose names are not resolved yet.
public sealed interface Term {
    /// A constant, boxed as `expression.Literal` boxes it.
    record Literal(@Nullable Object value, DataType type) implements Term {}

    /// A possibly dotted name: a column, a field inside one, or a lambda's parameter.
    ///
    /// @param frame the DataFrame that the column was taken from, as in `df["a"]`
    record Column(List<String> name, Relation.@Nullable Resolved frame) implements Term {
        public static Column of(String... name) {
            return new Column(List.of(name), null);
        }
    }

    /// `col.outer()`: a column of the query around a DataFrame that is used as a subquery.
    record Outer(Term column) implements Term {}

    /// The column at a position of the input, counted from 1.
    record Ordinal(int position) implements Term {}

    /// `*`, `t.*`, `struct.*` or `df["*"]`, less the columns and fields in `except`.
    record Star(List<String> qualifier, List<List<String>> except, Relation.@Nullable Resolved frame) implements Term {
        public static final Star ALL = new Star(List.of(), List.of(), null);
    }

    /// `df.colRegex`: the columns whose whole name matches.
    record MatchingColumns(String pattern) implements Term {}

    /// Several names are for a generator.
    record Alias(Term child, List<String> names, @Nullable String metadataJson) implements Term {
        public Alias(Term child, String name) {
            this(child, List.of(name), null);
        }
    }

    /// A call by name, which is also how an operator is written:
    /// `+ - * / % div & | ^ ~ = <=> < <= > >= and or not negative positive isnull isnotnull like ilike`,
    /// `rlike` and `between`.
    /// `a != b` is `not(a = b)`, `a || b` is `concat`, `(a, b)` is `struct`, and `count(*)` takes a [Star].
    ///
    /// @param filter an aggregate's `FILTER (WHERE ...)`
    /// @param withinGroup an aggregate's `WITHIN GROUP (ORDER BY ...)`
    record Call(
            String name,
            List<Term> arguments,
            boolean distinct,
            @Nullable Term filter,
            boolean ignoreNulls,
            List<Order> withinGroup)
            implements Term {
        public Call(String name, List<Term> arguments) {
            this(name, arguments, false, null, false, List.of());
        }

        public static Call of(String name, Term... arguments) {
            return new Call(name, List.of(arguments));
        }
    }

    /// A call of a Python function.
    record PythonCall(PythonFunction function, List<Term> arguments) implements Term {}

    /// `TABLE(query) PARTITION BY ... ORDER BY ...` among the arguments of a table function.
    record TableArgument(Relation table, boolean singlePartition, List<Term> partitionBy, List<Order> orderBy)
            implements Term {}

    /// `name => value` among a call's arguments.
    record NamedArgument(String name, Term value) implements Term {}

    /// `(x, y) -> body` among a call's arguments.
    record Lambda(List<String> parameters, Term body) implements Term {}

    /// `CAST`, or with `orNull`, `TRY_CAST`.
    record Cast(Term child, DataType type, boolean orNull) implements Term {}

    /// `CASE WHEN`. The form `CASE x WHEN y` is written with the conditions `x = y`.
    record Case(List<When> branches, @Nullable Term otherwise) implements Term {}

    /// One branch of a [Case].
    record When(Term condition, Term value) {}

    /// `value IN (a, b, ...)`.
    record In(Term value, List<Term> candidates) implements Term {}

    /// `child[key]`, or `child.key` with a string literal as the key: a field, an element or a map's value.
    record Extract(Term child, Term key) implements Term {}

    /// `withField`, or with no `value`, `dropFields` of one field.
    record UpdateField(
            Term struct, List<String> path, @Nullable Term value) implements Term {}

    /// A query of one column and at most one row, used as a value.
    record ScalarSubquery(Relation query) implements Term {}

    /// `EXISTS (query)`.
    record Exists(Relation query) implements Term {}

    /// `value IN (query)`, where a `struct` call stands for several values.
    record InSubquery(Term value, Relation query) implements Term {}

    /// `function OVER window`.
    record Over(Term function, Window window) implements Term {}

    /// A sort key with its direction.
    record Order(Term child, boolean ascending, boolean nullsFirst) implements Term {
        /// `key` if it has a direction, else `key` ascending.
        public static Order of(Term key) {
            return key instanceof Order order ? order : new Order(key, true, true);
        }
    }

    /// The values of a statement's parameters.
    record Parameters(Map<String, Term> named, List<Term> positional) {}
}
