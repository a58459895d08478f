package dev.firesteel.error;

import dev.firesteel.error.ErrorClass.Kind;

/// Failures that belong to no one area.
public final class CommonErrors {
    private static final ErrorClass NOT_IMPLEMENTED =
            new ErrorClass("NOT_IMPLEMENTED", "0A000", Kind.UNSUPPORTED, "Firesteel does not support {feature} yet.");
    private static final ErrorClass CANCELLED =
            new ErrorClass("SPARK_JOB_CANCELLED", "HY008", Kind.CANCELLED, "The query was cancelled.");
    private static final ErrorClass LIMIT_EXCEEDED = new ErrorClass(
            "LIMIT_EXCEEDED", "54000", Kind.EXECUTION, "{subject} is over Firesteel's limit of {limit}.");

    private CommonErrors() {}

    public static QueryException notImplemented(String feature) {
        return NOT_IMPLEMENTED.with("feature", feature);
    }

    public static QueryException cancelled() {
        return CANCELLED.with();
    }

    public static QueryException limitExceeded(String subject, String limit) {
        return LIMIT_EXCEEDED.with("subject", subject, "limit", limit);
    }
}
