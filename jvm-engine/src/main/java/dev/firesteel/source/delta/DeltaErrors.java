package dev.firesteel.source.delta;

import dev.firesteel.error.ErrorClass;

/// What can go wrong with a Delta table.
public final class DeltaErrors {
    public static final ErrorClass NO_TABLE =
            ErrorClass.analysis("DELTA_MISSING_DELTA_TABLE", "42P01", "{path} is not a Delta table.");
    public static final ErrorClass NO_VERSION =
            ErrorClass.analysis("DELTA_VERSION_NOT_FOUND", "22003", "The log of {path} does not reach {moment}.");
    public static final ErrorClass UNSUPPORTED = ErrorClass.analysis(
            "DELTA_UNSUPPORTED_FEATURES",
            "56038",
            "Firesteel cannot {verb} {path}, which uses {features}. The table was not changed.");
    public static final ErrorClass APPEND_ONLY =
            ErrorClass.analysis("DELTA_CANNOT_MODIFY_APPEND_ONLY", "42809", "{path} allows only appends.");
    public static final ErrorClass MISMATCH = ErrorClass.analysis(
            "DELTA_METADATA_MISMATCH",
            "42KDG",
            "The rows do not fit the table: {reason}. The option mergeSchema adds columns, and overwriteSchema replaces them.");
    public static final ErrorClass BAD_ASSIGNMENT =
            ErrorClass.analysis("DELTA_MERGE_UNRESOLVED_EXPRESSION", "42601", "The table has no column {name}.");
    public static final ErrorClass SHORT_RETENTION = new ErrorClass(
            "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT",
            "22003",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "Files that are younger than {hours} hours may still be in use. If you are sure that they are not, turn off \"spark.databricks.delta.retentionDurationCheck.enabled\".");
    public static final ErrorClass SEVERAL_MATCHES = new ErrorClass(
            "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
            "21506",
            ErrorClass.Kind.UNSUPPORTED,
            "Several rows of the source match one row of the table. Remove the duplicates from the source.");
    public static final ErrorClass CONFLICT = new ErrorClass(
            "DELTA_CONCURRENT_MODIFICATION",
            "2D521",
            ErrorClass.Kind.EXECUTION,
            "Version {version} of {path} was written meanwhile, and {reason}. This operation changed nothing, and can be tried again.");

    private DeltaErrors() {}
}
