/// Columns in memory.
///
/// A vector is immutable once it is built, so operators and threads share vectors freely; the arrays that accessors
/// return must never be written. An array may be longer than its vector, and what it holds for a null row means
/// nothing. Vectors know their layout but not their type: the plan has that.
///
/// Picking rows copies nothing. It wraps each column in a [dev.firesteel.vector.DictionaryVector], which gathers
/// only when something reads the column. Whatever keeps rows for long copies them with a
/// [dev.firesteel.vector.VectorBuilder], so as not to hold on to the rows that were not picked.
@NullMarked
package dev.firesteel.vector;

import org.jspecify.annotations.NullMarked;
