package dev.firesteel.api.command;

import dev.firesteel.api.Column;
import dev.firesteel.api.Dataset;
import dev.firesteel.api.SparkSession;
import dev.firesteel.catalog.CatalogErrors;
import dev.firesteel.catalog.Entry;
import dev.firesteel.catalog.FullName;
import dev.firesteel.catalog.Snapshot;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Statement;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The `SHOW` statements.
record Listings(SparkSession session) {
    Dataset show(Statement.Show command) {
        SessionCatalog catalog = session.catalog();
        return switch (command) {
            case Statement.ShowCatalogs(String pattern) -> names("catalog", children(FullName.ROOT), pattern);
            case Statement.ShowDatabases(List<String> name, String pattern) ->
                names("namespace", children(name.isEmpty() ? catalog.current().parent() : new FullName(name)), pattern);
            case Statement.ShowCurrent _ ->
                Commands.texts(
                        session,
                        List.of("catalog", "namespace"),
                        List.of(catalog.current().parts()));
            case Statement.ShowRelations relations -> relations(relations);
            case Statement.ShowColumns(List<String> table) ->
                names("col_name", session.frame(new Relation.Table(table)).columns(), "*");
            case Statement.ShowPartitions(List<String> table, Map<String, Term> wanted) -> partitions(table, wanted);
            case Statement.ShowProperties(List<String> table, String key) ->
                Commands.texts(
                        session,
                        List.of("key", "value"),
                        new TreeMap<>(catalog.entry(table).properties())
                                .entrySet().stream()
                                        .filter(each -> key == null || key.equals(each.getKey()))
                                        .map(each -> List.of(each.getKey(), each.getValue()))
                                        .toList());
            case Statement.ShowFunctions(boolean builtIn, boolean registered, String pattern) -> {
                SortedSet<String> names = registered ? catalog.functionNames() : new TreeSet<>();
                if (builtIn) names.addAll(FunctionRegistry.names());
                names.removeIf(name -> name.startsWith("$"));
                yield names("function", names, pattern);
            }
        };
    }

    private List<String> children(FullName namespace) {
        Snapshot snapshot = session.catalog().warehouse().snapshot();
        if (!namespace.equals(FullName.ROOT)) snapshot.get(namespace);
        return snapshot.children(namespace).keySet().stream()
                .map(FullName::last)
                .toList();
    }

    private Dataset names(String header, Collection<String> names, String pattern) {
        return Commands.texts(
                session,
                List.of(header),
                names.stream().filter(matcher(pattern)).map(List::of).toList());
    }

    private static Predicate<String> matcher(String pattern) {
        String expression = Arrays.stream(pattern.trim().split("\\|"))
                .map(each -> Pattern.quote(each.trim()).replace("*", "\\E.*\\Q"))
                .collect(Collectors.joining("|"));
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE).asMatchPredicate();
    }

    private Dataset relations(Statement.ShowRelations command) {
        SessionCatalog catalog = session.catalog();
        FullName database = catalog.database(command.database());
        List<List<Object>> rows = new ArrayList<>();
        if (database.last().equals(SessionCatalog.GLOBAL)) {
            for (String name : catalog.temporaryNames(true)) rows.add(List.of(SessionCatalog.GLOBAL, name, true));
        } else {
            for (String name : children(database)) {
                if (!command.onlyViews()
                        || catalog.entry(database.child(name).parts()).content() instanceof Entry.Query)
                    rows.add(List.of(database.last(), name, false));
            }
        }
        for (String name : catalog.temporaryNames(false)) rows.add(List.of("", name, true));
        rows.removeIf(row -> !matcher(command.pattern()).test((String) row.get(1)));
        return session.frame(
                new StructType(List.of(
                        new StructField("namespace", Atomic.STRING, false),
                        new StructField(command.onlyViews() ? "viewName" : "tableName", Atomic.STRING, false),
                        new StructField("isTemporary", Atomic.BOOLEAN, false))),
                rows);
    }

    private Dataset partitions(List<String> table, Map<String, Term> wanted) {
        Entry.Files files = session.catalog().files(table);
        if (files.partitionBy().isEmpty())
            throw CommandErrors.WRONG_KIND.with(
                    "objectName", CatalogErrors.quoted(table), "requiredType", "partitioned table");
        Dataset rows = session.frame(new Relation.Table(table));
        for (Map.Entry<String, Term> each : wanted.entrySet())
            rows = rows.filter(new Column(Term.Call.of("<=>", Term.Column.of(each.getKey()), each.getValue())));
        List<Column> parts = new ArrayList<>(List.of(Column.lit("/")));
        for (String name : files.partitionBy()) {
            parts.add(Column.call(
                    "concat",
                    Column.lit(name + "="),
                    Column.call(
                            "coalesce",
                            new Column(Term.Column.of(name)).cast(Atomic.STRING),
                            Column.lit("__HIVE_DEFAULT_PARTITION__"))));
        }
        return rows.select(List.of(
                        Column.call("concat_ws", parts.toArray(Column[]::new)).as("partition")))
                .dropDuplicates(null)
                .sort(List.of(Column.col("partition")));
    }
}
