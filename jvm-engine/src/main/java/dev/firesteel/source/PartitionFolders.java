package dev.firesteel.source;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.plan.Statistics;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The columns that folders such as `year=2030/city=Oslo` add to the files in them.
record PartitionFolders(StructType columns, List<DataFile> files) {
    private static final ErrorClass CONFLICT = new ErrorClass(
            "CONFLICTING_PARTITION_COLUMN_NAMES",
            "KD009",
            ErrorClass.Kind.RUNTIME,
            "The folders of {first} give the columns {firstColumns}, but those of {second} give {secondColumns}. "
                    + "Read them apart, or set the option recursiveFileLookup to read files without such columns.");
    private static final ErrorClass BAD_VALUE = new ErrorClass(
            "INVALID_PARTITION_VALUE",
            "42846",
            ErrorClass.Kind.RUNTIME,
            "A folder gives the column {columnName} the value '{value}', which is not {dataType}.");

    /// The names and values in the folders between a base and a file.
    private record Parsed(List<String> names, List<@Nullable String> values) {}

    /// @param given types for some of the columns; the others are inferred
    static PartitionFolders discover(Listing listing, @Nullable StructType given, Options options) {
        boolean plain = options.flag("recursiveFileLookup", false);
        Map<String, Parsed> folders = parse(listing, plain ? _ -> false : _ -> true, options);
        List<String> names = folders.isEmpty()
                ? List.of()
                : folders.values().iterator().next().names();
        List<StructField> columns = new ArrayList<>();
        for (String name : names) {
            int position = given == null ? -1 : options.indexOf(name, given.names());
            columns.add(
                    given != null && position >= 0
                            ? given.fields().get(position).asNullable()
                            : new StructField(
                                    name, PartitionTypes.infer(texts(folders, columns.size()), options), true));
        }
        return typed(listing, folders, new StructType(columns), options);
    }

    static PartitionFolders declared(Listing listing, StructType columns, Options options) {
        Map<String, Parsed> folders = parse(listing, name -> options.indexOf(name, columns.names()) >= 0, options);
        folders.forEach((folder, parsed) -> check(columns.names(), "the table", parsed.names(), folder, options));
        return typed(listing, folders, columns, options);
    }

    static Statistics.Column statistics(List<DataFile> files, int column) {
        TreeSet<Object> values = new TreeSet<>();
        double nulls = 0;
        for (DataFile file : files) {
            Object value = file.partitionValues().get(column);
            if (value == null) nulls++;
            else if (value instanceof Comparable<?>) values.add(value);
        }
        if (values.isEmpty()) return Statistics.Column.UNKNOWN;
        return new Statistics.Column(values.first(), values.last(), nulls / files.size(), values.size());
    }

    private static Map<String, Parsed> parse(Listing listing, Predicate<String> isColumn, Options options) {
        Map<String, Parsed> folders = new LinkedHashMap<>();
        for (FileStatus file : listing.files()) {
            String folder = FilePaths.parent(file.path());
            if (folders.containsKey(folder)) continue;
            Parsed parsed = new Parsed(new ArrayList<>(), new ArrayList<>());
            for (String at = folder; !listing.bases().contains(at); at = FilePaths.parent(at)) {
                String name = FilePaths.name(at);
                int equals = name.indexOf('=');
                if (equals <= 0 || !isColumn.test(PartitionNames.unescape(name.substring(0, equals)))) continue;
                parsed.names().addFirst(PartitionNames.unescape(name.substring(0, equals)));
                parsed.values().addFirst(PartitionNames.value(name.substring(equals + 1)));
            }
            folders.put(folder, parsed);
            Map.Entry<String, Parsed> first = folders.entrySet().iterator().next();
            check(first.getValue().names(), first.getKey(), parsed.names(), folder, options);
        }
        return folders;
    }

    private static void check(List<String> expected, String first, List<String> found, String second, Options options) {
        if (expected.equals(found)
                || expected.stream()
                        .map(options::fold)
                        .toList()
                        .equals(found.stream().map(options::fold).toList())) {
            return;
        }
        throw CONFLICT.with("first", first, "firstColumns", expected, "second", second, "secondColumns", found);
    }

    private static List<@Nullable String> texts(Map<String, Parsed> folders, int column) {
        List<@Nullable String> texts = new ArrayList<>();
        for (Parsed parsed : folders.values()) texts.add(parsed.values().get(column));
        return texts;
    }

    private static PartitionFolders typed(
            Listing listing, Map<String, Parsed> folders, StructType columns, Options options) {
        Vector[] values = new Vector[columns.fields().size()];
        Arrays.setAll(
                values,
                column -> convert(texts(folders, column), columns.fields().get(column), options));
        Map<String, List<@Nullable Object>> rows = new HashMap<>();
        for (String folder : folders.keySet()) {
            rows.put(folder, Values.row(new Batch(values, folders.size()), columns.fieldTypes(), rows.size()));
        }
        List<DataFile> files = new ArrayList<>();
        for (FileStatus file : listing.files()) {
            files.add(new DataFile(file, requireNonNull(rows.get(FilePaths.parent(file.path())))));
        }
        return new PartitionFolders(columns, files);
    }

    private static Vector convert(List<@Nullable String> texts, StructField column, Options options) {
        Vector values = PartitionTypes.parse(texts, column.type(), options);
        for (int row = 0; row < texts.size(); row++) {
            if (values.isNull(row) && texts.get(row) != null) {
                throw BAD_VALUE.with(
                        "columnName",
                        "`" + column.name() + "`",
                        "value",
                        texts.get(row),
                        "dataType",
                        column.type().sql());
            }
        }
        return values;
    }
}
