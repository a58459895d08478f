/// Turns the unresolved tree into a logical plan: finds what names mean, checks types, and spells out whatever has no
/// node of its own, such as `USING`, `PIVOT` or `INTERSECT`.
///
/// The same plan may stand in several places of a query, with the same attributes. Only the columns that one node can
/// see are kept distinct here; the optimizer begins by making all of them so.
@NullMarked
package dev.firesteel.analyzer;

import org.jspecify.annotations.NullMarked;
