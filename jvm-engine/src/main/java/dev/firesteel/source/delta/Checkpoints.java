package dev.firesteel.source.delta;

import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.RowWriter;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeParser;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The state of a table as Parquet, with a column for each kind of action.
final class Checkpoints {
    private static final String TEXTS = "MAP<STRING, STRING>";
    private static final String FILE =
            "path: STRING, partitionValues: " + TEXTS + ", size: BIGINT, dataChange: BOOLEAN, tags: " + TEXTS
                    + ", deletionVector: STRUCT<storageType: STRING, pathOrInlineDv: STRING, offset: INT, sizeInBytes: INT, cardinality: BIGINT>";
    private static final StructType SCHEMA = (StructType) TypeParser.get().typeOrSchema("""
            txn STRUCT<appId: STRING, version: BIGINT, lastUpdated: BIGINT>,
            add STRUCT<%1$s, modificationTime: BIGINT, stats: STRING>,
            remove STRUCT<%1$s, deletionTimestamp: BIGINT, extendedFileMetadata: BOOLEAN>,
            metaData STRUCT<id: STRING, name: STRING, description: STRING, schemaString: STRING, createdTime: BIGINT,
                format: STRUCT<provider: STRING, options: %2$s>, partitionColumns: ARRAY<STRING>, configuration: %2$s>,
            protocol STRUCT<minReaderVersion: INT, minWriterVersion: INT,
                readerFeatures: ARRAY<STRING>, writerFeatures: ARRAY<STRING>>,
            domainMetadata STRUCT<domain: STRING, configuration: STRING, removed: BOOLEAN>""".formatted(FILE, TEXTS));
    private static final ParquetFormat FORMAT = new ParquetFormat(new Options(Map.of(), Settings.DEFAULTS));

    private Checkpoints() {}

    static List<Action> read(List<String> parts) {
        List<Action> actions = new ArrayList<>();
        FileTable.open(FORMAT, parts, SCHEMA).read(batch -> {
            for (int column = 0; column < batch.width(); column++) {
                StructField kind = SCHEMA.fields().get(column);
                for (int row = 0; row < batch.size(); row++) {
                    if (!batch.column(column).isNull(row))
                        actions.add(Action.parsed(
                                kind.name(), json(Values.get(batch.column(column), kind.type(), row), kind.type())));
                }
            }
        });
        return actions;
    }

    static byte[] write(List<Action> actions) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowWriter writer = FORMAT.create(out, SCHEMA);
        for (int from = 0; from < actions.size(); from += Batch.ROWS) {
            List<Action> some = actions.subList(from, Math.min(actions.size(), from + Batch.ROWS));
            Vector rows = Values.vector(
                    SCHEMA,
                    some.stream()
                            .map(action -> boxed(Map.of(action.kind(), action.members()), SCHEMA))
                            .toList());
            writer.write(new Batch(rows.asStructs().fields(), some.size()));
        }
        writer.finish();
        return out.toByteArray();
    }

    private static @Nullable Object json(@Nullable Object boxed, DataType type) {
        if (!(boxed instanceof List<?> parts) || type instanceof ArrayType) return boxed;
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        for (int at = 0; at < parts.size(); at++) {
            if (type instanceof MapType && parts.get(at) instanceof List<?> entry)
                members.put(entry.getFirst(), entry.getLast());
            else if (type instanceof StructType(List<StructField> fields) && parts.get(at) != null)
                members.put(
                        fields.get(at).name(),
                        json(parts.get(at), fields.get(at).type()));
        }
        return members;
    }

    private static @Nullable Object boxed(@Nullable Object json, DataType type) {
        if (!(json instanceof Map<?, ?> members)) return json;
        if (type instanceof StructType struct)
            return struct.fields().stream()
                    .map(field -> boxed(members.get(field.name()), field.type()))
                    .toList();
        return members.entrySet().stream()
                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                .toList();
    }
}
