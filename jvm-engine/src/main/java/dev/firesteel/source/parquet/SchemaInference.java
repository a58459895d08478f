package dev.firesteel.source.parquet;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileStatus;
import dev.firesteel.source.Concurrently;
import dev.firesteel.source.FileErrors;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Takes a table's schema from the footer of its first file, or merges those of all its files.
final class SchemaInference {
    /// Where Spark notes a file's schema, with the intervals and field metadata that Parquet's own cannot say.
    static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

    private final Options options;

    SchemaInference(Options options) {
        this.options = options;
    }

    StructType infer(List<FileStatus> files) {
        if (!options.get("mergeSchema", Keys.PARQUET_MERGE_SCHEMA)) {
            for (FileStatus file : files) {
                Optional<StructType> schema = schemaOf(file);
                if (schema.isPresent()) return schema.get();
            }
            throw FileErrors.noSchema("parquet");
        }
        List<Optional<StructType>> schemas = Concurrently.map(files, this::schemaOf);
        StructType merged = null;
        for (int file = 0; file < files.size(); file++) {
            StructType schema = schemas.get(file).orElse(merged);
            merged = merged == null || schema == null
                    ? schema
                    : mergeFields(merged, schema, "", files.get(file).path());
        }
        if (merged == null) throw FileErrors.noSchema("parquet");
        return merged;
    }

    private Optional<StructType> schemaOf(FileStatus file) {
        if (file.size() == 0) return Optional.empty();
        try {
            Footer footer = Footers.of(file);
            StructType noted = noted(footer);
            return Optional.of(noted != null ? noted.asNullable() : struct(footer.fields(), footer));
        } catch (QueryException e) {
            if (!FileErrors.isSkipped(e, options)) throw e;
            return Optional.empty();
        }
    }

    /// Spark's note, if it describes this file. Other tools pass the note on even when they change the columns.
    private @Nullable StructType noted(Footer footer) {
        String json = footer.note(SPARK_SCHEMA);
        try {
            if (json == null || !(TypeJson.parse(json) instanceof StructType schema)) return null;
            if (!schema.names().equals(footer.fields().stream().map(Field::name).toList())) return null;
            Shapes shapes = new Shapes(footer, new ParquetFormat(options));
            schema.fields().forEach(shapes::of);
            return schema;
        } catch (QueryException doesNotFit) {
            return null;
        }
    }

    private StructType struct(List<Field> fields, Footer footer) {
        List<StructField> members = new ArrayList<>();
        for (Field field : fields) members.add(new StructField(field.name(), typeOf(field, footer), true));
        return new StructType(members);
    }

    private DataType typeOf(Field field, Footer footer) {
        return switch (field) {
            case Field.Group group -> group.variant() ? Atomic.VARIANT : struct(group.fields(), footer);
            case Field.Repeated map
            when map.map() && map.element() instanceof Field.Group pair ->
                new MapType(
                        typeOf(pair.fields().getFirst(), footer),
                        typeOf(pair.fields().getLast(), footer),
                        true);
            case Field.Repeated list -> new ArrayType(typeOf(list.element(), footer), true);
            case Field.Leaf leaf -> {
                Settings settings = options.settings();
                if (StoredTypes.isAlwaysNull(leaf)) yield Atomic.NULL;
                if (StoredTypes.ticksPerSecond(leaf) > 1_000_000 && settings.get(Keys.PARQUET_NANOS_AS_LONG))
                    yield Atomic.LONG;
                DataType type = StoredTypes.typeOf(leaf);
                if (type == null) throw ParquetErrors.illegalType(footer.path(), leaf);
                if (type == Atomic.TIMESTAMP_NTZ && !settings.get(Keys.PARQUET_INFER_NTZ)) yield Atomic.TIMESTAMP;
                boolean text =
                        type == Atomic.BINARY && leaf.width() == 0 && settings.get(Keys.PARQUET_BINARY_AS_STRING);
                yield text ? Atomic.STRING : type;
            }
        };
    }

    private StructType mergeFields(StructType left, StructType right, String prefix, String path) {
        if (left.equals(right)) return left;
        Map<String, StructField> fields = new LinkedHashMap<>();
        for (StructField field : left.fields()) fields.put(options.fold(field.name()), field);
        for (StructField field : right.fields()) {
            fields.merge(options.fold(field.name()), field, (known, _) -> {
                DataType type = merge(known.type(), field.type(), prefix + known.name(), path);
                return new StructField(known.name(), type, true, known.metadata());
            });
        }
        return new StructType(List.copyOf(fields.values()));
    }

    private DataType merge(DataType left, DataType right, String column, String path) {
        if (left.equals(right) || right == Atomic.NULL) return left;
        if (left == Atomic.NULL) return right;
        if (left instanceof StructType first && right instanceof StructType second)
            return mergeFields(first, second, column + ".", path);
        if (left instanceof ArrayType && right instanceof ArrayType) {
            return new ArrayType(merge(left.elementType(), right.elementType(), column, path), true);
        }
        if (left instanceof MapType first && right instanceof MapType second) {
            return new MapType(
                    merge(first.keyType(), second.keyType(), column, path),
                    merge(first.valueType(), second.valueType(), column, path),
                    true);
        }
        if (left instanceof DecimalType first
                && right instanceof DecimalType second
                && first.scale() == second.scale()) {
            return first.precision() > second.precision() ? first : second;
        }
        throw ParquetErrors.cannotMerge(path, column, left, right);
    }
}
