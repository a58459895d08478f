package dev.firesteel.source.write;

import dev.firesteel.error.ErrorClass;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What a write does if its folder exists.
public enum SaveMode {
    ERROR,
    APPEND,
    OVERWRITE,
    IGNORE;

    private static final ErrorClass UNKNOWN = new ErrorClass(
            "INVALID_SAVE_MODE",
            "42000",
            ErrorClass.Kind.ANALYSIS,
            "There is no mode {mode}. Use \"append\", \"overwrite\", \"ignore\" or \"error\".");

    /// @param name null for the default
    public static SaveMode named(@Nullable String name) {
        return switch (name == null ? "error" : name.toLowerCase(Locale.ROOT)) {
            case "error", "errorifexists", "default" -> ERROR;
            case "append" -> APPEND;
            case "overwrite" -> OVERWRITE;
            case "ignore" -> IGNORE;
            default -> throw UNKNOWN.with("mode", "\"" + name + "\"");
        };
    }
}
