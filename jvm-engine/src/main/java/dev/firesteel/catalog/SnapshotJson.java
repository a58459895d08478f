package dev.firesteel.catalog;

import static java.util.Objects.requireNonNull;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.type.Json;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The file that holds a [Snapshot]. docs/catalog.md describes it.
///
/// @param root the warehouse. Locations inside it are written relative to it, so that it can be moved or copied.
record SnapshotJson(String root) {
    /// Raised by any change that an older reader would get wrong, or lose when it writes.
    private static final long FORMAT = 1;

    String write(Snapshot snapshot) {
        Map<String, Object> entries = new LinkedHashMap<>();
        snapshot.entries().forEach((name, entry) -> entries.put(name.toString(), write(entry)));
        return Json.write(object("format", FORMAT, "entries", entries));
    }

    private Map<String, Object> write(Entry entry) {
        Map<String, Object> members = switch (entry.content()) {
            case Entry.Namespace(String location) -> object("kind", "namespace", "location", relative(location));
            case Entry.Files files ->
                object(
                        "kind", "table",
                        "schema", TypeJson.write(files.schema()),
                        "format", files.format(),
                        "options", files.options(),
                        "partitionBy", files.partitionBy(),
                        "location", relative(files.location()),
                        "managed", files.managed(),
                        "statistics", files.statistics() == null ? null : write(files.statistics()));
            case Entry.Query view ->
                object(
                        "kind", "view",
                        "schema", TypeJson.write(view.schema()),
                        "queryColumns", view.queryColumns(),
                        "text", view.text(),
                        "database", view.database().parts(),
                        "settings", view.settings());
        };
        members.putAll(object("comment", entry.comment(), "properties", entry.properties()));
        return members;
    }

    private static Map<String, Object> write(TableStatistics statistics) {
        Map<String, Object> columns = new TreeMap<>();
        statistics
                .columns()
                .forEach((name, column) -> columns.put(
                        name,
                        object(
                                "min", column.min(),
                                "max", column.max(),
                                "nulls", column.nulls(),
                                "distinct", column.distinct(),
                                "averageLength", column.averageLength(),
                                "maxLength", column.maxLength())));
        return object(
                "fingerprint",
                statistics.fingerprint(),
                "bytes",
                statistics.bytes(),
                "rows",
                statistics.rows(),
                "columns",
                columns);
    }

    /// A member whose value is null is left out.
    private static Map<String, Object> object(@Nullable Object... namesAndValues) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            if (namesAndValues[at + 1] != null) members.put(String.valueOf(namesAndValues[at]), namesAndValues[at + 1]);
        }
        return members;
    }

    String relative(String location) {
        return location.equals(root)
                ? ""
                : FilePaths.isInside(location, root) ? FilePaths.relative(location, root) : location;
    }

    /// @throws RuntimeException of any kind if the text is damaged
    Snapshot read(String text) {
        Members file = new Members(Json.parse(text));
        if (file.number("format") > FORMAT)
            throw CatalogErrors.NEWER_FORMAT.with("path", root, "format", file.number("format"));
        Map<FullName, Entry> entries = new HashMap<>();
        file.map("entries", this::entry)
                .forEach((name, entry) -> entries.put(new FullName(List.of(name.split("\\."))), entry));
        return new Snapshot(entries);
    }

    private Entry entry(Object json) {
        Members entry = new Members(json);
        Entry.Content content = switch (entry.text("kind")) {
            case "namespace" -> new Entry.Namespace(absolute(entry.text("location")));
            case "table" ->
                new Entry.Files(
                        (StructType) TypeJson.parse(entry.text("schema")),
                        entry.text("format"),
                        entry.map("options", String.class::cast),
                        entry.texts("partitionBy"),
                        absolute(entry.text("location")),
                        (Boolean) entry.get("managed"),
                        entry.members.containsKey("statistics")
                                ? statistics(new Members(entry.get("statistics")))
                                : null);
            case "view" ->
                new Entry.Query(
                        (StructType) TypeJson.parse(entry.text("schema")),
                        entry.texts("queryColumns"),
                        entry.text("text"),
                        new FullName(entry.texts("database")),
                        entry.map("settings", String.class::cast));
            default -> throw new IllegalArgumentException("unknown kind " + entry.text("kind"));
        };
        return new Entry(content, entry.optionalText("comment"), entry.map("properties", String.class::cast));
    }

    private static TableStatistics statistics(Members table) {
        return new TableStatistics(
                table.text("fingerprint"), table.number("bytes"), table.number("rows"), table.map("columns", json -> {
                    Members column = new Members(json);
                    return new TableStatistics.Column(
                            column.optionalText("min"),
                            column.optionalText("max"),
                            column.number("nulls"),
                            column.number("distinct"),
                            column.number("averageLength"),
                            column.number("maxLength"));
                }));
    }

    String absolute(String location) {
        return location.isEmpty()
                ? root
                : location.matches("(/|\\w+://).*") ? location : FilePaths.child(root, location);
    }

    /// A JSON object.
    private static final class Members {
        private final Map<?, ?> members;

        Members(@Nullable Object json) {
            members = (Map<?, ?>) requireNonNull(json);
        }

        Object get(String name) {
            return requireNonNull(members.get(name), name + " is missing");
        }

        String text(String name) {
            return (String) get(name);
        }

        @Nullable
        String optionalText(String name) {
            return (String) members.get(name);
        }

        long number(String name) {
            return (Long) get(name);
        }

        List<String> texts(String name) {
            return ((List<?>) get(name)).stream().map(String.class::cast).toList();
        }

        <T> Map<String, T> map(String name, Function<Object, T> reader) {
            Map<String, T> entries = new LinkedHashMap<>();
            ((Map<?, ?>) get(name)).forEach((key, value) -> entries.put((String) key, reader.apply(value)));
            return entries;
        }
    }
}
