package dev.firesteel.api;

import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.Formats;
import dev.firesteel.sql.Sql;
import dev.firesteel.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One read of files or of a table. The methods that describe it change this reader, and return it.
public final class DataFrameReader {
    private final SparkSession session;
    private final Map<String, String> options;
    private @Nullable String format;
    private @Nullable StructType schema;

    DataFrameReader(
            SparkSession session, @Nullable String format, @Nullable StructType schema, Map<String, String> options) {
        this.session = session;
        this.format = format;
        this.schema = schema;
        this.options = new LinkedHashMap<>(options);
    }

    public DataFrameReader format(String name) {
        format = name;
        return this;
    }

    public DataFrameReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    public DataFrameReader schema(String ddl) {
        return schema(Sql.schema(ddl));
    }

    /// @param value text, a number or a boolean
    public DataFrameReader option(String key, Object value) {
        options.keySet().removeIf(key::equalsIgnoreCase);
        options.put(key, value.toString());
        return this;
    }

    public DataFrameReader options(Map<String, ?> values) {
        values.forEach(this::option);
        return this;
    }

    public Dataset parquet(String... paths) {
        return format("parquet").load(paths);
    }

    public Dataset csv(String... paths) {
        return format("csv").load(paths);
    }

    public Dataset json(String... paths) {
        return format("json").load(paths);
    }

    public Dataset text(String... paths) {
        return format("text").load(paths);
    }

    public Dataset table(String name) {
        if (schema != null || !options.isEmpty()) throw CommonErrors.notImplemented("a schema or options with table");
        return session.table(name);
    }

    public Dataset load(String... paths) {
        return load(List.of(paths));
    }

    /// @param paths none for the one in the option `path`
    public Dataset load(List<String> paths) {
        FileFormat files = Formats.named(format, new Options(options, session.settings()));
        List<String> given = paths.isEmpty()
                ? files.options().find("path", Format.TEXT).stream().toList()
                : paths;
        if (!DeltaTable.is(files.name())) return session.frame(FileTable.open(files, given, schema));
        ApiErrors.require(
                given.size() == 1 && schema == null, "A Delta table", "read from one path, with its own schema", given);
        return new DeltaTable(session, given.getFirst()).read(files.options());
    }
}
