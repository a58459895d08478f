/// The Java API, shaped like Spark's. Python's classes are handles on these.
///
/// A [dev.firesteel.api.SparkContext] holds what sessions share, and a [dev.firesteel.api.SparkSession] its settings
/// and views. Each [dev.firesteel.api.Dataset] method adds one syntax node above a resolved frame and analyzes just
/// that node, so a mistake is reported by the call that made it and a long chain costs the same at each step.
/// [dev.firesteel.api.QueryExecution] takes a resolved plan through the optimizer, the planner and the scheduler.
@NullMarked
package dev.firesteel.api;

import org.jspecify.annotations.NullMarked;
