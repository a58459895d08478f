package dev.firesteel.source.parquet;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.type.DataType;

/// What can go wrong with Parquet files alone.
final class ParquetErrors {
    private static final ErrorClass BAD_FOOTER = new ErrorClass(
            "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER",
            "KD001",
            Kind.EXECUTION,
            "{path} is not a whole Parquet file: {reason}. To skip such files, set the option ignoreCorruptFiles.");
    private static final ErrorClass ILLEGAL_TYPE = new ErrorClass(
            "PARQUET_TYPE_ILLEGAL",
            "42846",
            Kind.ANALYSIS,
            "The column {column} of {path} is {parquetType}, which has no SQL type. "
                    + "Give a schema that leaves it out or reads it as the plain stored type.");
    private static final ErrorClass TYPE_MISMATCH = new ErrorClass(
            "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH",
            "KD001",
            Kind.EXECUTION,
            "The column {column} of {path} is {actualType}, which cannot be read as {expectedType}. "
                    + "Read it as it is stored, and then cast it.");
    private static final ErrorClass AMBIGUOUS_COLUMN = new ErrorClass(
            "AMBIGUOUS_COLUMN_OR_FIELD",
            "42702",
            Kind.EXECUTION,
            "{path} has several columns called {name} if case is ignored. Set \"spark.sql.caseSensitive\" to true.");
    private static final ErrorClass CANNOT_MERGE = new ErrorClass(
            "CANNOT_MERGE_SCHEMAS",
            "42KD9",
            Kind.EXECUTION,
            "The column {column} is {right} in {path} but {left} in the files before it. Give a schema that fits both.");

    private ParquetErrors() {}

    static QueryException badFooter(String path, String reason) {
        return BAD_FOOTER.with("path", FileSystems.uri(path), "reason", reason);
    }

    static QueryException illegalType(String path, Field.Leaf leaf) {
        return ILLEGAL_TYPE.with(
                "path", FileSystems.uri(path), "column", leaf.name(), "parquetType", StoredTypes.describe(leaf));
    }

    static QueryException typeMismatch(String path, Field field, DataType expected) {
        return TYPE_MISMATCH.with(
                "path",
                FileSystems.uri(path),
                "column",
                field.name(),
                "actualType",
                StoredTypes.describe(field),
                "expectedType",
                expected.sql());
    }

    static QueryException ambiguousColumn(String path, String name) {
        return AMBIGUOUS_COLUMN.with("path", FileSystems.uri(path), "name", name);
    }

    static QueryException cannotMerge(String path, String column, DataType left, DataType right) {
        return CANNOT_MERGE.with(
                "path", FileSystems.uri(path), "column", column, "left", left.sql(), "right", right.sql());
    }
}
