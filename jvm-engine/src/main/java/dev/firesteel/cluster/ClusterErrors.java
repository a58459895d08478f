package dev.firesteel.cluster;

import dev.firesteel.error.ErrorClass;

final class ClusterErrors {
    static final ErrorClass BAD_MASTER = new ErrorClass(
            "INVALID_MASTER",
            "42K09",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "Firesteel cannot use the master \"{master}\". {advice}");
    static final ErrorClass UNAVAILABLE =
            new ErrorClass("CLUSTER_UNAVAILABLE", "08001", ErrorClass.Kind.EXECUTION, "{reason}");
    static final ErrorClass EXECUTOR_LOST = new ErrorClass(
            "EXECUTOR_LOST",
            "08006",
            ErrorClass.Kind.EXECUTION,
            "Executor {executor} was lost while it ran a task that may not be tried again. If that task used up its"
                    + " node's memory, raise \"spark.executor.memoryOverhead\".");
    static final ErrorClass ROWS_LOST = new ErrorClass(
            "STAGE_OUTPUT_LOST",
            "08006",
            ErrorClass.Kind.EXECUTION,
            "Rows were lost with an executor and cannot be computed again as they were: {reason}. Run the query again.");
    static final ErrorClass REMOTE_BUG = new ErrorClass(
            "INTERNAL_ERROR",
            "XX000",
            ErrorClass.Kind.EXECUTION,
            "This is a bug in Firesteel, on an executor: {trace}");

    private ClusterErrors() {}
}
