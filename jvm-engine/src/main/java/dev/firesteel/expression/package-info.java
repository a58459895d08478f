/// Resolved, typed expressions, and their evaluation over batches.
///
/// Nearly everything is a [dev.firesteel.expression.Call] of a [dev.firesteel.expression.Kernel]. Only what decides
/// which rows its operands see (`CASE`, `AND`, `OR`, `coalesce`), or what an operator must compute, has a node.
@NullMarked
package dev.firesteel.expression;

import org.jspecify.annotations.NullMarked;
