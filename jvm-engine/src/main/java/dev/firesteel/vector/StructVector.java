package dev.firesteel.vector;

import org.jspecify.annotations.Nullable;

/// Structs, as one vector for each field. What a field holds in a null struct's row means nothing.
public final class StructVector extends FlatVector {
    private final Vector[] fields;

    public StructVector(Vector[] fields, int size, long @Nullable [] validity) {
        super(size, validity);
        this.fields = fields;
    }

    public Vector[] fields() {
        return fields;
    }

    /// One field, which is null wherever the struct is.
    public Vector field(int index) {
        if (validity == null) return fields[index];
        FlatVector field = fields[index].flat();
        return field.withValidity(Bits.and(validity, field.validity(), size));
    }

    @Override
    public StructVector gather(int[] rows, int count) {
        Vector[] gathered = new Vector[fields.length];
        for (int field = 0; field < fields.length; field++) {
            gathered[field] = fields[field].take(rows, count).flat();
        }
        return new StructVector(gathered, count, gatherValidity(rows, count));
    }

    @Override
    public StructVector withValidity(long @Nullable [] bits) {
        return new StructVector(fields, size, bits);
    }

    @Override
    public long retainedBytes() {
        return new Batch(fields, size).retainedBytes() + validityBytes();
    }
}
