package dev.firesteel.api;

import dev.firesteel.config.Keys;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Finds the files of `--files` and `spark.files` for a Java application, whose own code runs only in the driver.
public final class SparkFiles {
    private SparkFiles() {}

    /// The path of the file with this name.
    public static String get(String name) {
        String files = SparkSession.active().settings().find(Keys.FILES).orElse("");
        return Stream.of(files.split(","))
                .map(file -> Path.of(file.strip()))
                .filter(file -> file.endsWith(name))
                .findFirst()
                .orElseThrow(() -> ApiErrors.ARGUMENT.with(
                        "parameter", "The name", "expected", "that of a file given with --files", "value", name))
                .toAbsolutePath()
                .toString();
    }
}
