/// The log of a Delta table, as the Delta protocol specifies it: which files count at each version, and what a reader
/// or a writer must know. The data is plain Parquet. The operations on rows are in `api.delta`.
@NullMarked
package dev.firesteel.source.delta;

import org.jspecify.annotations.NullMarked;
