package dev.firesteel.source.delta;

import dev.firesteel.config.Options;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.source.DataFile;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.PartitionTypes;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Json;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A table at one version.
///
/// @param state the actions that still count: one protocol, one metadata, the files and the tombstones
public record DeltaSnapshot(String path, long version, Action protocol, Action metadata, List<Action> state) {
    private static final Set<String> READABLE =
            Set.of("columnMapping", "deletionVectors", "timestampNtz", "vacuumProtocolCheck", "variantType");
    private static final Set<String> WRITABLE = Set.of(
            "appendOnly",
            "invariants",
            "checkConstraints",
            "changeDataFeed",
            "generatedColumns",
            "identityColumns",
            "domainMetadata");
    private static final Pattern COMPUTED = Pattern.compile("delta\\.(generationExpression|identity|invariants)");
    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";

    static DeltaSnapshot replay(String path, long version, List<Action> actions) {
        Map<String, Action> state = new LinkedHashMap<>();
        for (Action action : actions) {
            switch (action.kind()) {
                case "add", "remove" -> state.put(action.fileIdentity(), action.with("dataChange", false));
                case "protocol", "metaData", "txn", "domainMetadata" ->
                    state.put(action.kind() + action.text("appId") + action.text("domain"), action);
                default -> {}
            }
        }
        Action protocol = state.get("protocol");
        Action metadata = state.get("metaData");
        if (protocol == null || metadata == null) throw DeltaErrors.NO_TABLE.with("path", FileSystems.uri(path));
        DeltaSnapshot snapshot = new DeltaSnapshot(path, version, protocol, metadata, List.copyOf(state.values()));
        List<String> lacking = new ArrayList<>(protocol.texts("readerFeatures"));
        lacking.removeAll(READABLE);
        if (protocol.number("minReaderVersion") > 3) lacking.add("a later protocol");
        if (snapshot.property("delta.columnMapping.mode").equals("id")) lacking.add("column mapping by id");
        snapshot.refuse("read", lacking);
        return snapshot;
    }

    /// @param changesRows whether rows are updated or deleted in files that stay in part
    public void checkWritable(boolean changesRows) {
        List<String> lacking = new ArrayList<>(protocol.texts("writerFeatures"));
        lacking.removeIf(feature -> READABLE.contains(feature) || WRITABLE.contains(feature));
        if (protocol.number("minWriterVersion") > 7) lacking.add("a later protocol");
        if (mapsColumns()) lacking.add("column mapping");
        if (COMPUTED.matcher(metadata.text("schemaString")).find()) lacking.add("generated columns or invariants");
        if (changesRows && property("delta.enableChangeDataFeed").equalsIgnoreCase("true"))
            lacking.add("a change data feed");
        refuse("write", lacking);
    }

    private void refuse(String verb, List<String> features) {
        if (!features.isEmpty())
            throw DeltaErrors.UNSUPPORTED.with(
                    "verb", verb, "path", FileSystems.uri(path), "features", String.join(", ", features));
    }

    public List<Action> files() {
        return state.stream().filter(action -> action.is("add")).toList();
    }

    public StructType schema() {
        return (StructType) TypeJson.parse(metadata.text("schemaString"));
    }

    public List<String> partitionColumns() {
        return metadata.texts("partitionColumns");
    }

    public String property(String name) {
        return metadata.part("configuration").text(name);
    }

    public Map<String, String> properties() {
        Map<String, String> all = new TreeMap<>();
        metadata.part("configuration").members().forEach((name, value) -> all.put(name, String.valueOf(value)));
        return all;
    }

    public boolean mapsColumns() {
        return property("delta.columnMapping.mode").equals("name");
    }

    /// Some of its files, under the names that the files have for the columns.
    ///
    /// @param columns the schema of this version or of an earlier one
    public FileTable table(List<Action> files, StructType columns, Options options) {
        StructType physical = (StructType) physical(columns).asNullable();
        List<StructField> keys = partitionColumns().stream()
                .map(name -> physical.fields().get(options.indexOf(name, columns.names())))
                .toList();
        Vector[] values = keys.stream()
                .map(key -> PartitionTypes.parse(
                        files.stream()
                                .<@Nullable String>map(
                                        file -> file.part("partitionValues").text(key.name()))
                                .map(text -> "".equals(text) ? null : text)
                                .toList(),
                        key.type(),
                        options))
                .toArray(Vector[]::new);
        List<DataFile> data = new ArrayList<>();
        for (Action file : files) {
            FileStatus status = new FileStatus(
                    Action.resolve(path, file.text("path")),
                    file.number("size"),
                    1000 * file.number("modificationTime"),
                    false);
            data.add(new DataFile(
                    status,
                    Values.row(new Batch(values, files.size()), new StructType(keys).fieldTypes(), data.size()),
                    new FileNotes(file.text("stats"), DeletionVector.of(path, file))));
        }
        StructType stored = new StructType(physical.fields().stream()
                .filter(field -> !keys.contains(field))
                .toList());
        return new FileTable(
                new ParquetFormat(options, "delta"),
                List.of(path),
                data,
                physical,
                stored,
                new StructType(keys).names());
    }

    private DataType physical(DataType type) {
        return switch (type) {
            case StructType struct
            when mapsColumns() ->
                new StructType(LogicalPlan.map(
                        struct.fields(),
                        field -> new StructField(
                                Action.parsed("", Json.parse(field.metadata())).text(PHYSICAL_NAME),
                                physical(field.type()),
                                true)));
            case ArrayType array -> new ArrayType(physical(array.elementType()), true);
            case MapType map -> new MapType(physical(map.keyType()), physical(map.valueType()), true);
            default -> type;
        };
    }
}
