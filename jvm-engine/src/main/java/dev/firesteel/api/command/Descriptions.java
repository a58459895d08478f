package dev.firesteel.api.command;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.SparkSession;
import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The `DESCRIBE` statements.
record Descriptions(SparkSession session) {
    private static final List<String> COLUMNS = List.of("col_name", "data_type", "comment");
    private static final List<String> FACTS = List.of("info_name", "info_value");

    Dataset describe(Statement.Describe command) {
        return switch (command) {
            case Statement.DescribeQuery(Relation query) ->
                Commands.texts(
                        session, COLUMNS, rows(session.frame(query).schema().fields()));
            case Statement.DescribeRelation relation -> relation(relation);
            case Statement.DescribeNamespace(Statement.Namespace namespace, boolean extended) -> {
                FullName name = new Commands(session).name(namespace);
                Entry entry = session.catalog().warehouse().snapshot().get(name);
                List<List<String>> rows = new ArrayList<>(List.of(
                        List.of("Catalog Name", name.parts().getFirst()),
                        List.of("Namespace Name", name.last()),
                        List.of("Comment", Objects.requireNonNullElse(entry.comment(), "")),
                        List.of("Location", FileSystems.uri(((Entry.Namespace) entry.content()).location()))));
                if (extended) rows.add(List.of("Properties", new TreeMap<>(entry.properties()).toString()));
                yield Commands.texts(session, FACTS, rows);
            }
            case Statement.DescribeFunction _ -> throw CommonErrors.notImplemented("DESCRIBE FUNCTION");
            case Statement.DescribeDefinition _ -> throw CommonErrors.notImplemented("SHOW CREATE TABLE");
        };
    }

    private Dataset relation(Statement.DescribeRelation command) {
        SessionCatalog catalog = session.catalog();
        Entry entry = catalog.temporaryView(command.name()) == null ? catalog.entry(command.name()) : null;
        StructType schema = entry != null && entry.content() instanceof Entry.Files files
                ? files.schema()
                : session.frame(new Relation.Table(command.name())).schema();
        if (command.column() != null) {
            List<@Nullable String> facts =
                    rows(List.of(TableWrites.column(schema, command.column()))).getFirst();
            return Commands.texts(
                    session,
                    FACTS,
                    IntStream.range(0, facts.size())
                            .mapToObj(at -> List.of(COLUMNS.get(at), Objects.requireNonNullElse(facts.get(at), "NULL")))
                            .toList());
        }
        List<List<@Nullable String>> rows = rows(schema.fields());
        if (entry != null
                && entry.content() instanceof Entry.Files files
                && !files.partitionBy().isEmpty()) {
            rows.addAll(List.of(
                    Arrays.asList("# Partition Information", "", ""),
                    Arrays.asList("# col_name", "data_type", "comment")));
            rows.addAll(rows(files.partitionBy().stream()
                    .map(name -> TableWrites.column(schema, name))
                    .toList()));
        }
        if (entry != null && command.extended()) {
            rows.addAll(List.of(Arrays.asList("", "", ""), Arrays.asList("# Detailed Table Information", "", "")));
            details(catalog.fullName(command.name()), entry)
                    .forEach((key, value) -> rows.add(Arrays.asList(key, value, "")));
        }
        return Commands.texts(session, COLUMNS, rows);
    }

    private static Map<String, String> details(FullName name, Entry entry) {
        Map<String, String> details = new LinkedHashMap<>();
        details.put("Catalog", name.parts().getFirst());
        details.put("Database", name.parent().last());
        details.put("Table", name.last());
        details.put(
                "Type",
                entry.content() instanceof Entry.Files files ? (files.managed() ? "MANAGED" : "EXTERNAL") : "VIEW");
        if (entry.comment() != null) details.put("Comment", entry.comment());
        if (!entry.properties().isEmpty())
            details.put(
                    "Table Properties",
                    new TreeMap<>(entry.properties()).entrySet().toString());
        if (entry.content() instanceof Entry.Query view) details.put("View Text", view.text());
        if (entry.content() instanceof Entry.Files files) {
            details.put("Provider", files.format());
            details.put("Location", FileSystems.uri(files.location()));
        }
        return details;
    }

    private static List<List<@Nullable String>> rows(List<StructField> columns) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (StructField column : columns)
            rows.add(Arrays.asList(
                    column.name(),
                    ColumnMetadata.typeName(column),
                    ColumnMetadata.get(column, ColumnMetadata.COMMENT)));
        return rows;
    }
}
