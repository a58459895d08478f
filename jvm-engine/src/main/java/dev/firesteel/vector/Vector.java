package dev.firesteel.vector;

/// The values of one column for some rows.
public sealed interface Vector permits FlatVector, DictionaryVector, ConstantVector {
    int size();

    boolean isNull(int row);

    /// False only if no row is null.
    boolean mayHaveNulls();

    /// The same values, one after the other. Computed at most once.
    FlatVector flat();

    /// The values at the first `count` of `rows`, without copying them. The caller must not change `rows` afterwards.
    Vector take(int[] rows, int count);

    /// The bytes of heap that this vector keeps alive.
    long retainedBytes();

    default WordVector asWords() {
        return (WordVector) flat();
    }

    default BytesVector asBytes() {
        return (BytesVector) flat();
    }

    default ArrayVector asArrays() {
        return (ArrayVector) flat();
    }

    default StructVector asStructs() {
        return (StructVector) flat();
    }
}
