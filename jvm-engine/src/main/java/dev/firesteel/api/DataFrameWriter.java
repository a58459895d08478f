package dev.firesteel.api;

import dev.firesteel.api.command.TableWrites;
import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.Formats;
import dev.firesteel.source.write.SaveMode;
import dev.firesteel.sql.Sql;
import dev.firesteel.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One write of a [Dataset]. The methods that describe it change this writer, and return it.
public final class DataFrameWriter {
    private final Dataset frame;
    private @Nullable String format;
    private SaveMode mode;
    private List<String> partitionBy;
    private final Map<String, String> options;

    DataFrameWriter(
            Dataset frame,
            @Nullable String format,
            @Nullable String mode,
            List<String> partitionBy,
            Map<String, String> options) {
        this.frame = frame;
        this.format = format;
        this.mode = SaveMode.named(mode);
        this.partitionBy = partitionBy;
        this.options = new LinkedHashMap<>(options);
    }

    public DataFrameWriter format(String name) {
        format = name;
        return this;
    }

    /// @param name append, overwrite, ignore or error
    public DataFrameWriter mode(String name) {
        mode = SaveMode.named(name);
        return this;
    }

    public DataFrameWriter partitionBy(String... columns) {
        partitionBy = List.of(columns);
        return this;
    }

    /// @param value text, a number or a boolean
    public DataFrameWriter option(String key, Object value) {
        options.keySet().removeIf(key::equalsIgnoreCase);
        options.put(key, value.toString());
        return this;
    }

    public DataFrameWriter options(Map<String, ?> values) {
        values.forEach(this::option);
        return this;
    }

    public void parquet(String path) {
        format("parquet").save(path);
    }

    public void csv(String path) {
        format("csv").save(path);
    }

    public void json(String path) {
        format("json").save(path);
    }

    public void text(String path) {
        format("text").save(path);
    }

    public void saveAsTable(String name) {
        saveAsTable(name, Map.of());
    }

    /// @param path null for the one in the option `path`
    public void save(@Nullable String path) {
        FileFormat files =
                Formats.named(format, new Options(options, frame.sparkSession().settings()));
        String target = path != null
                ? path
                : files.options()
                        .find("path", Format.TEXT)
                        .orElseThrow(() -> ApiErrors.ARGUMENT.with(
                                "parameter", "The path", "expected", "given", "value", "left out"));
        frame.writeFiles(files, partitionBy, target, write -> write.save(mode));
    }

    public void saveAsTable(String name, Map<String, String> properties) {
        new TableWrites(frame.sparkSession())
                .save(
                        Sql.name(name),
                        frame,
                        mode,
                        new Statement.Clauses(format, options, null, partitionBy, null, properties));
    }

    public void insertInto(String name) {
        ApiErrors.require(partitionBy.isEmpty(), "With insertInto, partitionBy", "left to the table", partitionBy);
        new TableWrites(frame.sparkSession())
                .insert(
                        new Statement.Insert(
                                Sql.name(name),
                                mode == SaveMode.OVERWRITE,
                                Map.of(),
                                List.of(),
                                false,
                                frame.resolved()),
                        options);
    }
}
