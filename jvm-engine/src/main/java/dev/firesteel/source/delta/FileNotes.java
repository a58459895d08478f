package dev.firesteel.source.delta;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.source.DataFile;
import dev.firesteel.source.PartitionNames;
import dev.firesteel.source.PartitionTypes;
import dev.firesteel.source.ValueRange;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Json;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What an `add` says of its file.
///
/// @param statistics JSON, or empty
public record FileNotes(String statistics, @Nullable DeletionVector deletions) implements DataFile.Notes {
    @Override
    public boolean hasDeleted() {
        return deletions != null;
    }

    private static final int COLUMNS = 32;
    /// Writers cut longer strings, and do not all round a maximum up.
    private static final int WHOLE_STRING = 31;

    /// The `add` for a file that has just been written.
    ///
    /// @param stored the columns that are in the file
    public static Action describe(String table, String relative, StructType stored, ParquetFormat format)
            throws IOException {
        FileStatus file = requireNonNull(FileSystems.of(table).status(FilePaths.child(table, relative)));
        Map<String, @Nullable String> partition = new LinkedHashMap<>();
        List<String> names = List.of(relative.split("/", -1));
        for (String folder : names.subList(0, names.size() - 1))
            partition.put(
                    PartitionNames.unescape(folder.substring(0, folder.indexOf('='))),
                    PartitionNames.value(folder.substring(folder.indexOf('=') + 1)));
        StructType noted = new StructType(stored.fields().stream()
                .limit(COLUMNS)
                .filter(field -> hasBounds(field.type()))
                .toList());
        Map<String, Map<String, Object>> figures =
                Map.of("minValues", new TreeMap<>(), "maxValues", new TreeMap<>(), "nullCount", new TreeMap<>());
        Iterator<List<ValueRange>> ranges = format.ranges(file, noted).iterator();
        for (StructField field : noted.fields()) note(field, ranges.next(), figures);
        Map<String, Object> statistics = new TreeMap<>(figures);
        statistics.put("numRecords", ParquetFormat.rowsOf(file));
        String uri = URLEncoder.encode(relative, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/")
                .replace("%3D", "=");
        return Action.of(
                "add",
                "path",
                uri,
                "partitionValues",
                partition,
                "size",
                file.size(),
                "modificationTime",
                file.modified() / 1000,
                "dataChange",
                true,
                "stats",
                Json.write(statistics));
    }

    /// How many rows an `add` has, or 0 if it does not say.
    public static long rowsOf(Action add) {
        return (add.text("stats").isEmpty()
                        ? 0
                        : Action.parsed("", Json.parse(add.text("stats"))).number("numRecords"))
                - add.part("deletionVector").number("cardinality");
    }

    private static void note(StructField field, List<ValueRange> groups, Map<String, Map<String, Object>> figures) {
        if (groups.stream().noneMatch(ValueRange::mayHaveNulls))
            requireNonNull(figures.get("nullCount")).put(field.name(), 0);
        VectorBuilder all = VectorBuilder.of(field.type(), 2 * groups.size());
        for (ValueRange group : groups) {
            if (group.bounds() != null) all.appendAll(group.bounds());
            else if (group.mayHaveValues()) return;
        }
        Vector bounds = all.build();
        Ordering.RowComparator order = Ordering.comparator(field.type(), bounds, bounds);
        List<Integer> sorted =
                IntStream.range(0, bounds.size()).boxed().sorted(order::compare).toList();
        if (sorted.isEmpty()
                || !(spelled(bounds, field.type(), sorted.getFirst(), 0) instanceof Object min)
                || !(spelled(bounds, field.type(), sorted.getLast(), 999) instanceof Object max)) return;
        requireNonNull(figures.get("minValues")).put(field.name(), min);
        requireNonNull(figures.get("maxValues")).put(field.name(), max);
    }

    /// @param roundUp microseconds to add before a time is cut to milliseconds
    private static @Nullable Object spelled(Vector bounds, DataType type, int row, int roundUp) {
        return switch (Values.get(bounds, type, row)) {
            case String text -> text.length() > WHOLE_STRING || text.contains("\uFFFD") ? null : text;
            case Long days
            when type == Atomic.DATE -> LocalDate.ofEpochDay(days).toString();
            case Long micros
            when type == Atomic.TIMESTAMP ->
                Instant.ofEpochMilli(Math.floorDiv(micros + roundUp, 1000)).toString();
            case null, default -> Values.get(bounds, type, row);
        };
    }

    /// JSON does not keep the digits of a decimal, and writers disagree about NaN.
    private static boolean hasBounds(DataType type) {
        return type.isIntegral() || type == Atomic.STRING || type == Atomic.DATE || type == Atomic.TIMESTAMP;
    }

    @Override
    public ValueRange range(StructField column, Options options) {
        if (statistics.isEmpty() || !hasBounds(column.type())) return ValueRange.UNKNOWN;
        Action known = Action.parsed("", Json.parse(statistics));
        boolean nulls = !known.part("nullCount").text(column.name()).equals("0");
        List<@Nullable String> texts = List.of(
                known.part("minValues").text(column.name()),
                known.part("maxValues").text(column.name()));
        if (texts.stream().anyMatch(text -> text == null || text.isEmpty() || text.length() > WHOLE_STRING))
            return new ValueRange(null, nulls, true);
        FlatVector bounds = (column.type() == Atomic.STRING
                        ? Values.vector(Atomic.STRING, texts)
                        : PartitionTypes.parse(texts, column.type(), options))
                .flat();
        if (bounds.isNull(ValueRange.MIN) || bounds.isNull(ValueRange.MAX)) return new ValueRange(null, nulls, true);
        return new ValueRange(
                column.type() == Atomic.TIMESTAMP
                        ? WordVector.of(
                                bounds.asWords().get(ValueRange.MIN),
                                bounds.asWords().get(ValueRange.MAX) + 999)
                        : bounds,
                nulls,
                true);
    }

    @Override
    public @Nullable LongPredicate deleted() throws IOException {
        return deletions == null ? null : deletions.read();
    }
}
