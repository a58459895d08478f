package dev.firesteel.source;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.type.DataType;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/// What can go wrong with users' files, whatever their format.
public final class FileErrors {
    private static final ErrorClass PATH_NOT_FOUND =
            new ErrorClass("PATH_NOT_FOUND", "42K03", Kind.ANALYSIS, "There is no file or folder at {path}.{hint}");
    private static final ErrorClass PATH_EXISTS = new ErrorClass(
            "PATH_ALREADY_EXISTS",
            "42K04",
            Kind.ANALYSIS,
            "{outputPath} already exists. Use mode \"overwrite\" to replace it, or \"append\" to add to it.");
    private static final ErrorClass UNKNOWN_FORMAT = new ErrorClass(
            "DATA_SOURCE_NOT_FOUND",
            "42K02",
            Kind.ANALYSIS,
            "There is no format called {provider}. Use one of {known}.");
    private static final ErrorClass NO_SCHEMA = new ErrorClass(
            "UNABLE_TO_INFER_SCHEMA",
            "42KD9",
            Kind.ANALYSIS,
            "There are no {format} files to take a schema from. Check the path, or give a schema.");
    private static final ErrorClass DUPLICATE_COLUMN = new ErrorClass(
            "COLUMN_ALREADY_EXISTS", "42711", Kind.ANALYSIS, "There are two columns called {columnName}. Rename one.");
    private static final ErrorClass UNSUPPORTED_TYPE = new ErrorClass(
            "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
            "0A000",
            Kind.ANALYSIS,
            "{format} cannot hold the column {columnName} of type {columnType}. Cast it or leave it out.");
    private static final ErrorClass GONE = new ErrorClass(
            "FAILED_READ_FILE.FILE_NOT_EXIST",
            "KD001",
            Kind.EXECUTION,
            "{path} is no longer there. If its folder was written since this DataFrame was made, read it again.");
    private static final ErrorClass UNREADABLE =
            new ErrorClass("FAILED_READ_FILE.NO_HINT", "KD001", Kind.EXECUTION, "Cannot read {path}: {reason}.");
    private static final ErrorClass UNWRITABLE =
            new ErrorClass("TASK_WRITE_FAILED", "58030", Kind.EXECUTION, "Cannot write to {path}: {reason}.");

    private FileErrors() {}

    public static QueryException pathNotFound(String path) {
        String hint = path.contains("/~/") ? " Only a shell reads ~ as your home, so write that folder out." : "";
        return PATH_NOT_FOUND.with("path", FileSystems.uri(path), "hint", hint);
    }

    public static QueryException pathExists(String path) {
        return PATH_EXISTS.with("outputPath", FileSystems.uri(path));
    }

    public static QueryException unknownFormat(String name, String known) {
        return UNKNOWN_FORMAT.with("provider", name, "known", known);
    }

    public static QueryException noSchema(String format) {
        return NO_SCHEMA.with("format", format);
    }

    public static QueryException duplicateColumn(String name) {
        return DUPLICATE_COLUMN.with("columnName", "`" + name + "`");
    }

    public static QueryException unsupportedType(String format, String column, DataType type) {
        return UNSUPPORTED_TYPE.with(
                "format", format, "columnName", "`" + column + "`", "columnType", "\"" + type.sql() + "\"");
    }

    /// The error to raise when reading a file threw `cause`.
    public static QueryException unreadable(String path, Exception cause) {
        if (cause instanceof QueryException known) return known;
        if (cause instanceof ClosedByInterruptException) return CommonErrors.cancelled();
        if (cause instanceof NoSuchFileException) return GONE.with("path", FileSystems.uri(path));
        return UNREADABLE
                .with("path", FileSystems.uri(path), "reason", reason(cause))
                .causedBy(cause);
    }

    /// Whether an error says that a file's content cannot be read at all, as opposed to not fitting the schema.
    private static boolean isCorruptFile(QueryException error) {
        return error.errorClass() == UNREADABLE || error.errorClass().name().endsWith("CANNOT_READ_FILE_FOOTER");
    }

    public static QueryException unwritable(String path, IOException cause) {
        if (cause instanceof ClosedByInterruptException) return CommonErrors.cancelled();
        return UNWRITABLE
                .with("path", FileSystems.uri(path), "reason", reason(cause))
                .causedBy(cause);
    }

    private static String reason(Exception cause) {
        return switch (cause) {
            case MalformedFileException _ -> String.valueOf(cause.getMessage());
            case AccessDeniedException denied -> "there is no permission for " + denied.getFile();
            case FileAlreadyExistsException taken -> "the file " + taken.getFile() + " is in the way";
            case NoSuchFileException missing -> missing.getFile() + " was removed meanwhile";
            case IOException _ -> String.valueOf(cause.getMessage());
            default -> "its content is damaged (" + cause + ")";
        };
    }

    static QueryException changed(String path) {
        return ErrorClass.analysis(
                        "FAILED_READ_FILE.NO_HINT",
                        "KD001",
                        "{path} has changed since this frame read it. Read it again.")
                .with("path", path);
    }

    static QueryException otherLayout(String path) {
        return ErrorClass.analysis(
                        "FAILED_READ_FILE.NO_HINT",
                        "KD001",
                        "{path} has been written with other partition columns since this frame read it. Read it again.")
                .with("path", path);
    }

    /// Whether the user has asked to go on without a file that raised this error.
    public static boolean isSkipped(QueryException error, Options options) {
        if (error.errorClass() == GONE) return options.get("ignoreMissingFiles", Keys.IGNORE_MISSING_FILES);
        return isCorruptFile(error) && options.get("ignoreCorruptFiles", Keys.IGNORE_CORRUPT_FILES);
    }
}
