package dev.firesteel.vector;

import dev.firesteel.type.DataType;
import java.util.List;

/// Builds a [StructVector]: append one value to each [#field], then call [#endRow].
public final class StructBuilder extends VectorBuilder {
    private final VectorBuilder[] fields;

    public StructBuilder(List<DataType> types, int capacity) {
        fields = new VectorBuilder[types.size()];
        for (int field = 0; field < fields.length; field++) fields[field] = of(types.get(field), capacity);
    }

    public VectorBuilder field(int index) {
        return fields[index];
    }

    public void endRow() {
        size++;
    }

    @Override
    void appendFiller() {
        for (VectorBuilder field : fields) field.appendNull();
        size++;
    }

    @Override
    void appendValue(FlatVector source, int row) {
        Vector[] values = source.asStructs().fields();
        for (int field = 0; field < fields.length; field++) fields[field].append(values[field], row);
        size++;
    }

    @Override
    void appendValues(FlatVector source, int[] rows, int from, int to) {
        Vector[] values = source.asStructs().fields();
        for (int field = 0; field < fields.length; field++) fields[field].appendRows(values[field], rows, from, to);
        size += to - from;
    }

    @Override
    public StructVector build() {
        Vector[] built = new Vector[fields.length];
        for (int field = 0; field < fields.length; field++) built[field] = fields[field].build();
        return new StructVector(built, size, buildValidity());
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (VectorBuilder field : fields) bytes += field.retainedBytes();
        return bytes;
    }
}
