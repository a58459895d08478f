package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import org.jspecify.annotations.Nullable;

/// One value, for every row.
public final class ConstantVector implements Vector {
    private final FlatVector value;
    private final int size;
    private @Nullable FlatVector flat;

    /// @param value a vector whose first row is the value
    public ConstantVector(FlatVector value, int size) {
        this.value = value;
        this.size = size;
    }

    /// @param value boxed as [Values] describes
    public static ConstantVector of(DataType type, @Nullable Object value, int size) {
        VectorBuilder builder = VectorBuilder.of(type, 1);
        Values.append(builder, type, value);
        return new ConstantVector(builder.build(), size);
    }

    public FlatVector value() {
        return value;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean mayHaveNulls() {
        return value.isNull(0);
    }

    @Override
    public FlatVector flat() {
        FlatVector result = flat;
        if (result == null) {
            result = value.gather(Rows.zeros(size), size);
            flat = result;
        }
        return result;
    }

    @Override
    public ConstantVector take(int[] rows, int count) {
        return new ConstantVector(value, count);
    }

    @Override
    public long retainedBytes() {
        return value.retainedBytes();
    }
}
