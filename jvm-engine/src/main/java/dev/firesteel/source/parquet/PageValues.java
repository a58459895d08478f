package dev.firesteel.source.parquet;

import dev.firesteel.vector.FlatVector;

/// The values that a page stores, which leaves out its nulls, as their physical type has them: numbers as words, all
/// else as bytes. A call may ask for the last index of the call before it again, but for no earlier one.
interface PageValues {
    FlatVector read(int from, int count);

    /// The values at the first `count` of `indexes`, which never go down. The array is not kept.
    FlatVector pick(int[] indexes, int count);
}
