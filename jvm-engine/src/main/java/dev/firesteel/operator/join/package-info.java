/// Joins. One side is built into a table and the other probes it.
///
/// The strategies differ only in their index, which gives each probing row a range of candidates: by hash, by merging,
/// by a range of values, or all of them. One prober then checks the candidates and makes the rows of any type of join.
@NullMarked
package dev.firesteel.operator.join;

import org.jspecify.annotations.NullMarked;
