package dev.firesteel.api;

import dev.firesteel.api.delta.DeltaTable;
import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.source.FileFormat;
import dev.firesteel.source.FileTable;
import dev.firesteel.source.Formats;
import dev.firesteel.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One read of files.
public final class DataFrameReader {
    private final SparkSession session;
    private final FileFormat format;
    private final @Nullable StructType schema;

    DataFrameReader(
            SparkSession session, @Nullable String format, @Nullable StructType schema, Map<String, String> options) {
        this.session = session;
        this.format = Formats.named(format, new Options(options, session.settings()));
        this.schema = schema;
    }

    /// @param paths none for the one in the option `path`
    public Dataset load(List<String> paths) {
        List<String> given = paths.isEmpty()
                ? format.options().find("path", Format.TEXT).stream().toList()
                : paths;
        if (!DeltaTable.is(format.name())) return session.frame(FileTable.open(format, given, schema));
        ApiErrors.require(
                given.size() == 1 && schema == null, "A Delta table", "read from one path, with its own schema", given);
        return new DeltaTable(session, given.getFirst()).read(format.options());
    }
}
