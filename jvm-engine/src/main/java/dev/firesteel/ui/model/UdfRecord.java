package dev.firesteel.ui.model;

/// What a Python function cost in one job.
///
/// @param obstacle why a scalar UDF was not compiled; empty for the kinds that never are
/// @param transferNanos spent converting rows, in the engine and in the workers. Functions that run in one operator
///     share its time equally.
public record UdfRecord(String name, boolean compiled, String obstacle, long pythonNanos, long transferNanos) {}
