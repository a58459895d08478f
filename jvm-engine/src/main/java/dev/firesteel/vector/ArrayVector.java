package dev.firesteel.vector;

import org.jspecify.annotations.Nullable;

/// Arrays or maps. Row `r` is `elements[starts[r] .. ends[r])`; a map's elements are (key, value) structs.
///
/// Ranges may overlap or leave elements out, so work on all the elements could meet values that no row holds.
public final class ArrayVector extends FlatVector {
    private final Vector elements;
    private final int[] starts;
    private final int[] ends;

    public ArrayVector(Vector elements, int[] starts, int[] ends, int size, long @Nullable [] validity) {
        super(size, validity);
        this.elements = elements;
        this.starts = starts;
        this.ends = ends;
    }

    public Vector elements() {
        return elements;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    public int length(int row) {
        return ends[row] - starts[row];
    }

    /// The same arrays over other elements, which correspond to these one for one.
    public ArrayVector withElements(Vector replacement) {
        return new ArrayVector(replacement, starts, ends, size, validity);
    }

    /// The same arrays, with exactly the elements of the rows that are not null, in row order.
    public ArrayVector packed() {
        int[] packedStarts = new int[size];
        int[] packedEnds = new int[size];
        int total = 0;
        boolean inPlace = true;
        for (int row = 0; row < size; row++) {
            int length = isNull(row) ? 0 : length(row);
            inPlace &= length == 0 || starts[row] == total;
            packedStarts[row] = total;
            total = Rows.checkedSize((long) total + length);
            packedEnds[row] = total;
        }
        if (inPlace && total == elements.size()) {
            return new ArrayVector(elements, packedStarts, packedEnds, size, validity);
        }
        int[] picked = new int[total];
        for (int row = 0; row < size; row++) {
            for (int at = packedStarts[row]; at < packedEnds[row]; at++) {
                picked[at] = starts[row] + at - packedStarts[row];
            }
        }
        return new ArrayVector(elements.take(picked, total), packedStarts, packedEnds, size, validity);
    }

    @Override
    public ArrayVector gather(int[] rows, int count) {
        return new ArrayVector(
                elements,
                Rows.gather(starts, rows, count),
                Rows.gather(ends, rows, count),
                count,
                gatherValidity(rows, count));
    }

    @Override
    public ArrayVector withValidity(long @Nullable [] bits) {
        return new ArrayVector(elements, starts, ends, size, bits);
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes() + 8L * starts.length + validityBytes();
    }
}
