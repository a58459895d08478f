package dev.firesteel.vector;

import java.util.Arrays;

/// Builds an [ArrayVector]: append a row's values to [#elements], then call [#endRow].
public final class ArrayBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] starts;
    private int[] ends;

    public ArrayBuilder(VectorBuilder elements, int capacity) {
        this.elements = elements;
        starts = new int[capacity];
        ends = new int[capacity];
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endRow() {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, Rows.grown(size, size + 1L));
            ends = Arrays.copyOf(ends, starts.length);
        }
        starts[size] = size == 0 ? 0 : ends[size - 1];
        ends[size++] = elements.size();
    }

    @Override
    void appendFiller() {
        endRow();
    }

    @Override
    void appendValue(FlatVector source, int row) {
        ArrayVector arrays = (ArrayVector) source;
        elements.appendRange(arrays.elements(), arrays.starts()[row], arrays.ends()[row]);
        endRow();
    }

    @Override
    public ArrayVector build() {
        return new ArrayVector(elements.build(), starts, ends, size, buildValidity());
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes() + 8L * starts.length;
    }
}
