package dev.firesteel.source;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.source.parquet.ParquetFormat;
import dev.firesteel.source.text.BinaryFormat;
import dev.firesteel.source.text.CsvFormat;
import dev.firesteel.source.text.JsonFormat;
import dev.firesteel.source.text.LinesFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds a file format by name.
public final class Formats {
    private Formats() {}

    /// @param name null for the session's default
    public static FileFormat named(@Nullable String name, Options options) {
        MisspeltOptions.warnOf(options);
        String chosen = name == null ? options.settings().get(Keys.DEFAULT_FORMAT) : name;
        return switch (chosen.toLowerCase(Locale.ROOT)) {
            case "parquet" -> new ParquetFormat(options);
            case "delta" -> new ParquetFormat(options, "delta");
            case "csv" -> new CsvFormat(options);
            case "json" -> new JsonFormat(options);
            case "text" -> new LinesFormat(options);
            case "binaryfile" -> new BinaryFormat(options);
            case "iceberg", "kafka", "orc", "avro", "xml", "jdbc" ->
                throw CommonErrors.notImplemented("the format " + chosen);
            default -> throw FileErrors.unknownFormat(chosen, "parquet, delta, csv, json, text and binaryFile");
        };
    }

    /// Whether the name in `FROM name.path` is that of a format.
    public static boolean isKnown(String name) {
        return Set.of("parquet", "csv", "json", "text", "binaryfile", "delta", "orc", "avro")
                .contains(name.toLowerCase(Locale.ROOT));
    }
}
