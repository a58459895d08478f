package dev.firesteel.plan.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A query whose names are not resolved yet. The nodes that SQL cannot express are in [FrameOperation].
public sealed interface Relation
        permits Relation.Resolved,
                Relation.Table,
                Relation.TableFunction,
                Relation.OneRow,
                Relation.Values,
                Relation.Aliased,
                Relation.Select,
                Relation.Filter,
                Relation.Join,
                Relation.LateralView,
                Relation.SetOperation,
                Relation.Sort,
                Relation.Limit,
                Relation.Offset,
                Relation.Repartition,
                Relation.Sample,
                Relation.Hint,
                Relation.Pivot,
                Relation.Unpivot,
                Relation.With,
                Relation.WithWindows,
                FrameOperation {

    /// What the analyzer returns. As the child of a new node it is not analyzed again.
    non-sealed interface Resolved extends Relation {}

    /// A table, view or common table expression.
    record Table(List<String> name) implements Relation {}

    /// `range(10)`, `explode(...)` and the like in `FROM`.
    record TableFunction(String name, List<Term> arguments) implements Relation {}

    /// The input of a `SELECT` without `FROM`.
    record OneRow() implements Relation {}

    /// `VALUES`, with the columns `col1`, `col2` and so on.
    record Values(List<List<Term>> rows) implements Relation {}

    /// `child AS name (columns)`. No `columns` keeps the child's names.
    record Aliased(Relation child, String name, List<String> columns) implements Relation {}

    /// A `SELECT`, whose `WHERE` is a [Filter] in `from`. `GROUP BY ALL` is a key that names the column `all`.
    record Select(
            Relation from,
            List<Term> items,
            boolean distinct,
            List<Grouping> groupBy,
            @Nullable Term having) implements Relation {
        /// A plain projection, as `df.select` makes.
        public Select(Relation from, List<Term> items) {
            this(from, items, false, List.of(), null);
        }
    }

    /// `WHERE`.
    record Filter(Relation child, Term condition) implements Relation {}

    /// A join. With `lateral`, `right` may name the columns of `left`.
    record Join(Relation left, Relation right, JoinKind kind, Criteria criteria, boolean lateral) implements Relation {}

    /// Which rows a [Join] keeps.
    enum JoinKind {
        INNER,
        CROSS,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /// Which rows a [Join] matches.
    sealed interface Criteria {}

    /// `ON condition`; without a condition every pair matches.
    record On(@Nullable Term condition) implements Criteria {}

    /// `USING (columns)`.
    record Using(List<String> columns) implements Criteria {}

    /// `NATURAL`.
    record Natural() implements Criteria {}

    /// `child LATERAL VIEW [OUTER] generator name AS columns`.
    record LateralView(Relation child, Term.Call generator, boolean outer, String name, List<String> columns)
            implements Relation {}

    /// `UNION`, `INTERSECT` or `EXCEPT` of two or more inputs, from left to right. A long chain should be one node.
    record SetOperation(SetOperator operator, boolean all, List<Relation> inputs) implements Relation {}

    /// The operator of a [SetOperation].
    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /// `ORDER BY`, or where not `global`, `SORT BY`. `ORDER BY ALL` is a key that names the column `all`.
    ///
    /// @param ordinals whether an integer literal stands for a position, as it does in SQL
    record Sort(Relation child, List<Term.Order> keys, boolean global, boolean ordinals) implements Relation {}

    /// `LIMIT`.
    record Limit(Relation child, Term count) implements Relation {}

    /// `OFFSET`.
    record Offset(Relation child, Term count) implements Relation {}

    /// `DISTRIBUTE BY` and `repartition`. Keys that are [Term.Order]s ask for ranges, and no keys for round robin.
    record Repartition(Relation child, @Nullable Integer partitions, List<Term> keys) implements Relation {}

    /// Keeps the rows whose random draw lies between `lower` and `upper`.
    record Sample(
            Relation child,
            double lower,
            double upper,
            boolean withReplacement,
            @Nullable Long seed) implements Relation {}

    /// `/*+ name(parameters) */` around its `SELECT`, and `df.hint`.
    record Hint(Relation child, String name, List<Term> parameters) implements Relation {}

    /// `PIVOT (aggregates FOR column IN (values))`. Several columns, and their values, are `struct` calls.
    ///
    /// @param groupBy null in SQL, which groups by every column that the clause does not name
    record Pivot(Relation child, @Nullable List<Term> groupBy, Term column, List<Term> values, List<Term> aggregates)
            implements Relation {}

    /// `UNPIVOT (valueNames FOR variableName IN (groups))`.
    ///
    /// @param ids null for every column that is not in `groups`
    /// @param groups null for every column that is not in `ids`
    record Unpivot(
            Relation child,
            @Nullable List<Term> ids,
            @Nullable List<UnpivotGroup> groups,
            String variableName,
            List<String> valueNames,
            boolean includeNulls)
            implements Relation {}

    /// The columns that make one output row of an [Unpivot].
    record UnpivotGroup(List<Term> columns, @Nullable String alias) {}

    /// `WITH [RECURSIVE] definitions body`.
    record With(List<Definition> definitions, boolean recursive, Relation body) implements Relation {}

    /// `name (columns) [MAX RECURSION LEVEL n] AS (query)`.
    record Definition(
            String name,
            List<String> columns,
            Relation query,
            @Nullable Integer maxRecursionLevel) {}

    /// A `WINDOW` clause, around the query that may use it.
    record WithWindows(Relation child, Map<String, Window> windows) implements Relation {}
}
