package dev.firesteel.api;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.sql.Sql;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The methods of a [Dataset] with the signatures that they have in Spark's Java API. Each calls the general form.
public sealed interface DatasetShorthands permits Dataset {
    private Dataset frame() {
        return (Dataset) this;
    }

    // Columns

    default Dataset select(Column... columns) {
        return frame().select(List.of(columns));
    }

    default Dataset select(String column, String... more) {
        return select(Column.cols(column, more));
    }

    default Dataset selectExpr(String... expressions) {
        return frame().selectExpr(List.of(expressions));
    }

    default Dataset withColumnRenamed(String name, String newName) {
        return frame().withColumnsRenamed(Map.of(name, newName));
    }

    default Dataset drop(String... names) {
        return frame().drop(List.of(names), List.of());
    }

    default Dataset drop(Column column) {
        return frame().drop(List.of(), List.of(column));
    }

    default Dataset toDF(String... names) {
        return names.length == 0 ? frame() : frame().toDF(List.of(names));
    }

    default Dataset as(String name) {
        return frame().alias(name);
    }

    // Rows

    default Dataset filter(String condition) {
        return where(new Column(Sql.expression(condition, frame().sparkSession().settings())));
    }

    default Dataset where(Column condition) {
        return frame().filter(condition);
    }

    default Dataset where(String condition) {
        return filter(condition);
    }

    default Dataset distinct() {
        return frame().dropDuplicates(null);
    }

    default Dataset dropDuplicates() {
        return distinct();
    }

    default Dataset dropDuplicates(String column, String... more) {
        return frame().dropDuplicates(Column.names(column, more));
    }

    default Dataset sort(Column... keys) {
        return frame().sort(List.of(keys));
    }

    default Dataset sort(String key, String... more) {
        return sort(Column.cols(key, more));
    }

    default Dataset orderBy(Column... keys) {
        return sort(keys);
    }

    default Dataset orderBy(String key, String... more) {
        return sort(key, more);
    }

    default Dataset sortWithinPartitions(Column... keys) {
        return frame().sortWithinPartitions(List.of(keys));
    }

    default Dataset sample(double fraction) {
        return frame().sampling().sample(false, fraction, null);
    }

    default Dataset sample(double fraction, long seed) {
        return frame().sampling().sample(false, fraction, seed);
    }

    default Dataset hint(String name, Object... parameters) {
        return frame().hint(name, Stream.of(parameters).map(Column::lit).toList());
    }

    default Dataset repartition(int partitions, Column... keys) {
        return frame().repartition(partitions, List.of(keys));
    }

    default Dataset repartition(Column... keys) {
        return frame().repartition(null, List.of(keys));
    }

    default Dataset repartitionByRange(int partitions, Column... keys) {
        return frame().repartitionByRange(partitions, List.of(keys));
    }

    // Two frames

    default Dataset join(Dataset right, Column condition) {
        return frame().join(right, condition, "inner");
    }

    default Dataset join(Dataset right, String column) {
        return join(right, column, "inner");
    }

    default Dataset join(Dataset right, String column, String how) {
        return frame().joinUsing(right, List.of(column), how);
    }

    default Dataset join(Dataset right, String[] columns) {
        return join(right, columns, "inner");
    }

    default Dataset join(Dataset right, String[] columns, String how) {
        return frame().joinUsing(right, List.of(columns), how);
    }

    default Dataset crossJoin(Dataset right) {
        return frame().join(right, (Column) null, "cross");
    }

    default Dataset union(Dataset other) {
        return frame().combine(Relation.SetOperator.UNION, true, other);
    }

    default Dataset unionByName(Dataset other) {
        return frame().unionByName(other, false);
    }

    default Dataset intersect(Dataset other) {
        return frame().combine(Relation.SetOperator.INTERSECT, false, other);
    }

    default Dataset intersectAll(Dataset other) {
        return frame().combine(Relation.SetOperator.INTERSECT, true, other);
    }

    default Dataset except(Dataset other) {
        return frame().combine(Relation.SetOperator.EXCEPT, false, other);
    }

    default Dataset exceptAll(Dataset other) {
        return frame().combine(Relation.SetOperator.EXCEPT, true, other);
    }

    // Groups

    default GroupedDataset groupBy(Column... keys) {
        return frame().groupBy(List.of(keys));
    }

    default GroupedDataset groupBy(String key, String... more) {
        return groupBy(Column.cols(key, more));
    }

    default GroupedDataset rollup(Column... keys) {
        return frame().rollup(List.of(keys));
    }

    default GroupedDataset rollup(String key, String... more) {
        return rollup(Column.cols(key, more));
    }

    default GroupedDataset cube(Column... keys) {
        return frame().cube(List.of(keys));
    }

    default GroupedDataset cube(String key, String... more) {
        return cube(Column.cols(key, more));
    }

    default Dataset agg(Column... aggregates) {
        return frame().agg(List.of(aggregates));
    }

    default Dataset describe(String... columns) {
        return frame().stat().describe(List.of(columns));
    }

    default Dataset summary(String... statistics) {
        return frame().stat().summary(List.of(statistics));
    }

    // Keeping

    default DataFrameWriter write() {
        return frame().write(null, null, List.of(), Map.of());
    }

    default void createTempView(String name) {
        frame().createView(name, false, false);
    }

    default void createOrReplaceTempView(String name) {
        frame().createView(name, false, true);
    }

    default void createOrReplaceGlobalTempView(String name) {
        frame().createView(name, true, true);
    }

    default Dataset cache() {
        return persist();
    }

    default Dataset persist() {
        return persist(StorageLevel.MEMORY_AND_DISK());
    }

    /// A frame that is cached already keeps the level that it has.
    default Dataset persist(StorageLevel level) {
        boolean _ = frame().addToCache(level);
        return frame();
    }

    // Actions

    default List<Row> collectAsList() {
        StructType schema = frame().schema();
        return frame().collectRows().stream()
                .map(row -> JavaValues.row(row, schema))
                .toList();
    }

    default List<Row> takeAsList(int count) {
        return frame().limit(count).collectAsList();
    }

    /// @throws NoSuchElementException if there is no row
    default Row first() {
        return takeAsList(1).getFirst();
    }

    default Row head() {
        return first();
    }

    default void show() {
        show(true);
    }

    default void show(int count) {
        show(count, true);
    }

    default void show(boolean truncate) {
        show(20, truncate);
    }

    default void show(int count, boolean truncate) {
        show(count, truncate ? 20 : 0, false);
    }

    default void show(int count, int width, boolean vertical) {
        System.out.println(frame().showString(count, width, vertical));
    }

    default void printSchema() {
        System.out.println(SchemaText.of(frame().schema()));
    }

    default void explain() {
        explain("simple");
    }

    default void explain(String mode) {
        System.out.println(frame().explainString(mode));
    }
}
