package dev.firesteel.api.command;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.SparkSession;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.ColumnMetadata;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.TableStatistics;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.LogicalPlan;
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
import java.util.stream.Collectors;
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
            case Statement.DescribeFunction(String name) -> {
                boolean known = FunctionRegistry.kindOf(name) != null
                        || session.catalog().function(name).isPresent();
                if (!known)
                    throw ErrorClass.analysis("UNRESOLVED_ROUTINE", "42883", "There is no function `{routineName}`.")
                            .with("routineName", name);
                yield Commands.texts(session, List.of("function_desc"), List.of(List.of("Function: " + name)));
            }
            case Statement.DescribeDefinition(List<String> name) ->
                Commands.texts(session, List.of("createtab_stmt"), List.of(List.of(definition(name))));
        };
    }

    private Dataset relation(Statement.DescribeRelation command) {
        SessionCatalog catalog = session.catalog();
        Entry entry = catalog.temporaryView(command.name()) == null ? catalog.entry(command.name()) : null;
        StructType schema = entry != null && entry.content() instanceof Entry.Files files
                ? files.schema()
                : session.frame(new Relation.Table(command.name())).schema();
        TableStatistics statistics = command.extended() && entry != null && entry.content() instanceof Entry.Files files
                ? Analyses.current(files, catalog.open(files))
                : null;
        if (command.column() != null)
            return column(TableWrites.column(schema, command.column()), command.extended(), statistics);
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
            if (statistics != null)
                rows.add(Arrays.asList(
                        "Statistics",
                        statistics.bytes() + " bytes"
                                + (statistics.rows() < 0 ? "" : ", " + statistics.rows() + " rows"),
                        ""));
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

    private Dataset column(StructField column, boolean extended, @Nullable TableStatistics statistics) {
        List<String> names = extended
                ? LogicalPlan.concat(
                        COLUMNS,
                        List.of("min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len", "histogram"))
                : COLUMNS;
        List<@Nullable Object> facts = new ArrayList<>(rows(List.of(column)).getFirst());
        if (statistics != null && statistics.columns().get(column.name()) instanceof TableStatistics.Column known) {
            facts.addAll(Arrays.asList(
                    known.min(),
                    known.max(),
                    known.nulls(),
                    known.distinct(),
                    known.averageLength(),
                    known.maxLength()));
        }
        return Commands.texts(
                session,
                FACTS,
                IntStream.range(0, names.size())
                        .mapToObj(at -> List.of(
                                names.get(at), Objects.toString(at < facts.size() ? facts.get(at) : null, "NULL")))
                        .toList());
    }

    private String definition(List<String> name) {
        Entry entry = session.catalog().entry(name);
        String full = CatalogErrors.quoted(session.catalog().fullName(name).parts());
        if (entry.content() instanceof Entry.Query view) return "CREATE VIEW " + full + " AS " + view.text() + "\n";
        Entry.Files files = session.catalog().files(name);
        List<String> lines = new ArrayList<>();
        lines.add(files.schema().fields().stream()
                .map(field -> "  " + CatalogErrors.quoted(List.of(field.name())) + " "
                        + field.type().sql()
                        + (ColumnMetadata.get(field, ColumnMetadata.COMMENT) instanceof String comment
                                ? " COMMENT " + literal(comment)
                                : ""))
                .collect(Collectors.joining(",\n", "CREATE TABLE " + full + " (\n", ")")));
        lines.add("USING " + files.format());
        if (!files.options().isEmpty()) lines.add("OPTIONS " + pairs(files.options()));
        if (!files.partitionBy().isEmpty())
            lines.add(files.partitionBy().stream()
                    .map(column -> CatalogErrors.quoted(List.of(column)))
                    .collect(Collectors.joining(", ", "PARTITIONED BY (", ")")));
        if (entry.comment() != null) lines.add("COMMENT " + literal(entry.comment()));
        if (!files.managed()) lines.add("LOCATION " + literal(FileSystems.uri(files.location())));
        if (!entry.properties().isEmpty()) lines.add("TBLPROPERTIES " + pairs(entry.properties()));
        return String.join("\n", lines) + "\n";
    }

    private static String pairs(Map<String, String> values) {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(each -> literal(each.getKey()) + " = " + literal(each.getValue()))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
