package dev.firesteel.api;

import dev.firesteel.config.Keys;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.syntax.FrameOperation;
import dev.firesteel.plan.syntax.Grouping;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The groups of a [Dataset]. Aggregating them gives a row for each: its keys, then the aggregates.
public final class GroupedDataset implements InSession {
    private final Dataset frame;
    private final List<Grouping> groupings;
    /// Null after `rollup`, `cube` and `groupingSets`.
    private final @Nullable List<Term> keys;

    private final @Nullable Pivot pivot;

    private record Pivot(Term column, List<Term> values) {}

    private GroupedDataset(Dataset frame, List<Grouping> groupings, @Nullable List<Term> keys, @Nullable Pivot pivot) {
        this.frame = frame;
        this.groupings = groupings;
        this.keys = keys;
        this.pivot = pivot;
    }

    static GroupedDataset by(Dataset frame, List<Term> keys) {
        return new GroupedDataset(
                frame, keys.stream().<Grouping>map(Grouping.Key::new).toList(), keys, null);
    }

    static GroupedDataset by(Dataset frame, Grouping sets) {
        return new GroupedDataset(frame, List.of(sets), null, null);
    }

    @Override
    public SparkSession sparkSession() {
        return frame.sparkSession();
    }

    public Dataset agg(List<Column> aggregates) {
        List<Term> terms = Column.terms(aggregates);
        return sparkSession()
                .frame(
                        pivot == null
                                ? new FrameOperation.Aggregate(frame.resolved(), groupings, terms)
                                : new Relation.Pivot(frame.resolved(), keys, pivot.column, pivot.values, terms));
    }

    public Dataset agg(Column... aggregates) {
        return agg(List.of(aggregates));
    }

    /// @param functions for each column's name, the name of a function
    public Dataset aggByName(Map<String, String> functions) {
        List<Column> aggregates = new ArrayList<>();
        functions.forEach((column, function) -> aggregates.add(aggregate(function, column)));
        return agg(aggregates);
    }

    private static Column aggregate(String function, String column) {
        String name = function.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "average", "mean" -> Column.call("avg", Column.col(column));
            case "std" -> Column.call("stddev", Column.col(column));
            case "count", "size" -> Column.call("count", column.equals("*") ? Column.lit(1) : Column.col(column));
            default -> Column.call(name, Column.col(column));
        };
    }

    /// Applies `function` to each of the columns in `names`, or if there are none, to every column of numbers.
    public Dataset aggNumbers(String function, List<String> names) {
        List<Column> aggregates = new ArrayList<>();
        for (String name : names) aggregates.add(Column.call(function, Column.number(frame, name, function)));
        if (names.isEmpty()) {
            List<Attribute> columns = frame.plan().output();
            for (int index = 0; index < columns.size(); index++) {
                if (columns.get(index).type().isNumeric()) aggregates.add(Column.call(function, Column.at(index)));
            }
        }
        return agg(aggregates);
    }

    public Dataset sum(String... columns) {
        return aggNumbers("sum", List.of(columns));
    }

    public Dataset avg(String... columns) {
        return aggNumbers("avg", List.of(columns));
    }

    public Dataset min(String... columns) {
        return aggNumbers("min", List.of(columns));
    }

    public Dataset max(String... columns) {
        return aggNumbers("max", List.of(columns));
    }

    public Dataset count() {
        return agg(List.of(Column.call("count", Column.lit(1)).as("count")));
    }

    /// @param values null for all that the column holds, which a query finds now
    public GroupedDataset pivot(Column column, @Nullable List<Column> values) {
        if (keys == null || pivot != null) throw ApiErrors.PIVOT_GROUPING.with();
        List<Column> chosen = values == null ? distinctValues(column) : values;
        return new GroupedDataset(frame, groupings, keys, new Pivot(column.term(), Column.terms(chosen)));
    }

    public GroupedDataset pivot(String column) {
        return pivot(Column.col(column), null);
    }

    public GroupedDataset pivot(String column, List<?> values) {
        return pivot(Column.col(column), values.stream().map(Column::lit).toList());
    }

    private List<Column> distinctValues(Column column) {
        Dataset distinct = frame.select(List.of(column)).dropDuplicates(null);
        DataType type = distinct.schema().fieldTypes().getFirst();
        return Reshaping.futureColumns(distinct, "pivot", Keys.PIVOT_MAX_VALUES).stream()
                .map(row -> Column.lit(row.getFirst(), type))
                .toList();
    }

    /// These groups as the input of a function that takes each one whole.
    public FrameOperation.Grouped grouped() {
        if (keys == null || pivot != null) {
            throw CommonErrors.notImplemented("a function of whole groups after rollup, cube or pivot");
        }
        return new FrameOperation.Grouped(frame.resolved(), keys);
    }
}
