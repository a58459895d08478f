package dev.firesteel.plan.syntax;

import dev.firesteel.expression.PythonFunction;
import dev.firesteel.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The DataFrame methods that have no counterpart in SQL.
public sealed interface FrameOperation extends Relation {
    /// Adds each column, or replaces those of its name where they stand.
    record WithColumns(Relation child, List<Term.Alias> columns) implements FrameOperation {}

    /// Leaves out the columns with one of `names`, and those that `columns` refer to. Unknown ones are ignored.
    record Drop(Relation child, List<String> names, List<Term> columns) implements FrameOperation {}

    /// Renames `from[i]` to `to[i]`, one pair after another. Unknown names are ignored.
    record Rename(Relation child, List<String> from, List<String> to) implements FrameOperation {}

    /// `toDF`: a new name for every column.
    record RenameAll(Relation child, List<String> names) implements FrameOperation {}

    /// `df.to(schema)`: picks, orders and casts columns by name.
    record ToSchema(Relation child, StructType schema) implements FrameOperation {}

    /// `groupBy(...).agg(...)`, also after `rollup`, `cube` and `groupingSets`. The keys lead the output.
    record Aggregate(Relation child, List<Grouping> groupBy, List<Term> aggregates) implements FrameOperation {}

    /// `unionByName`.
    record UnionByName(Relation left, Relation right, boolean allowMissingColumns) implements FrameOperation {}

    /// `dropDuplicates`, or with no `columns`, `distinct`.
    record DropDuplicates(Relation child, @Nullable List<String> columns) implements FrameOperation {}

    /// `coalesce`: fewer partitions without an exchange.
    record Coalesce(Relation child, int partitions) implements FrameOperation {}

    /// `mapInPandas` and `mapInArrow`.
    record MapPartitions(Relation child, PythonFunction function) implements FrameOperation {}

    /// `applyInPandas` and `applyInArrow` on the groups of one input, or on the cogroups of two.
    record MapGroups(List<Grouped> inputs, PythonFunction function) implements FrameOperation {}

    /// One input of [MapGroups].
    record Grouped(Relation child, List<Term> keys) {}
}
