package dev.firesteel.planner;

import dev.firesteel.error.ErrorClass;

/// What can go wrong between stages.
final class PlannerErrors {
    static final ErrorClass ENDLESS_RECURSION = new ErrorClass(
            "RECURSION_LEVEL_LIMIT_EXCEEDED",
            "42836",
            ErrorClass.Kind.RUNTIME,
            "The recursive query still finds rows after {levelLimit} rounds. If that is meant, raise \"spark.sql.cteRecursionLevelLimit\".");

    private PlannerErrors() {}
}
