/// The unresolved tree: a query as the user wrote it, in names only.
///
/// The SQL parser and the DataFrame API both build it, so every semantic rule is written once, in the analyzer.
/// A [Term] stands for a value and a [Relation] for a table. Nothing here has been checked.
@NullMarked
package dev.firesteel.plan.syntax;

import org.jspecify.annotations.NullMarked;
