/// Turns an optimized plan into stages.
///
/// [dev.firesteel.planner.Planner] spells out what no operator does directly. [dev.firesteel.planner.Staging] then
/// walks the plan while it runs: where a node needs all of its input, that input is run first, so the node is planned
/// from true sizes.
@NullMarked
package dev.firesteel.planner;

import org.jspecify.annotations.NullMarked;
