/// Resolved logical plans: immutable trees of records over typed expressions.
///
/// Columns are identified by id, never by name or position. The analyzer may use one subtree twice, as in a self-join,
/// provided that no node sees the same id from two of its inputs; the optimizer first gives each use ids of its own.
@NullMarked
package dev.firesteel.plan;

import org.jspecify.annotations.NullMarked;
