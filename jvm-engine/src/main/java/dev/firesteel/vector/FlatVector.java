package dev.firesteel.vector;

import org.jspecify.annotations.Nullable;

/// A vector with one entry for each row.
public abstract sealed class FlatVector implements Vector permits WordVector, BytesVector, ArrayVector, StructVector {
    final int size;
    final long @Nullable [] validity;

    FlatVector(int size, long @Nullable [] validity) {
        this.size = size;
        this.validity = validity;
    }

    @Override
    public final int size() {
        return size;
    }

    /// A set bit means that the row has a value; see [Bits]. Null when every row has one.
    public final long @Nullable [] validity() {
        return validity;
    }

    @Override
    public final boolean isNull(int row) {
        return validity != null && !Bits.get(validity, row);
    }

    @Override
    public final boolean mayHaveNulls() {
        return validity != null;
    }

    @Override
    public final FlatVector flat() {
        return this;
    }

    @Override
    public final Vector take(int[] rows, int count) {
        return new DictionaryVector(this, rows, count);
    }

    /// The values at the first `count` of `rows`. Bytes and elements are shared with this vector.
    public abstract FlatVector gather(int[] rows, int count);

    /// The same entries under another validity bitmap, which must not make a null row valid.
    public abstract FlatVector withValidity(long @Nullable [] bits);

    final long @Nullable [] gatherValidity(int[] rows, int count) {
        return validity == null ? null : Bits.gather(validity, rows, count);
    }

    final long validityBytes() {
        return validity == null ? 0 : 8L * validity.length;
    }
}
