/// Numbering of distinct keys, for aggregation and for whatever else needs sets of values.
///
/// Every key is reduced to words: a string or a nested value by interning it, once for each dictionary entry. Keys
/// whose words span a small range are then looked up by position, and the others by hash.
@NullMarked
package dev.firesteel.vector.group;

import org.jspecify.annotations.NullMarked;
