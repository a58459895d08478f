package dev.firesteel.function.collection;

import dev.firesteel.function.nested.Extraction;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.group.GroupTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// The elements of several arguments as one vector, and arrays that are made by picking from it.
final class Pool {
    private final DataType type;
    private final Vector[] arguments;
    private final Vector values;
    private final int[][] starts;
    private final int[][] ends;

    /// Equal values have equal numbers. Empty until one is asked for.
    private int[] numbers = {};

    /// For each number, the last row that marked it, plus one.
    private int[] marks = {};

    private int[] picked = new int[16];
    private int count;

    /// @param pooled for each argument: `a` if it is an array of the type, `v` if it is a value of it, else anything
    Pool(DataType type, Vector[] arguments, String pooled) {
        this.type = type;
        this.arguments = arguments;
        starts = new int[arguments.length][];
        ends = new int[arguments.length][];
        VectorBuilder all = VectorBuilder.of(type, 0);
        for (int at = 0; at < arguments.length; at++) {
            int rows = arguments[at].size();
            int base = all.size();
            char role = pooled.charAt(Math.min(at, pooled.length() - 1));
            if (role == 'a') {
                ArrayVector arrays = arguments[at].asArrays().packed();
                starts[at] = Arrays.stream(arrays.starts(), 0, rows)
                        .map(start -> start + base)
                        .toArray();
                ends[at] = Arrays.stream(arrays.ends(), 0, rows)
                        .map(end -> end + base)
                        .toArray();
                all.appendAll(arrays.elements());
            } else if (role == 'v') {
                starts[at] = Rows.fill(base, rows);
                ends[at] = Rows.fill(base + 1, rows);
                all.appendAll(arguments[at]);
            }
        }
        values = all.build();
    }

    Vector values() {
        return values;
    }

    int start(int argument, int row) {
        return starts[argument][row];
    }

    int end(int argument, int row) {
        return ends[argument][row];
    }

    long word(int argument, int row) {
        return arguments[argument].asWords().get(row);
    }

    /// Marks a value as seen in this row, and returns whether it was not before.
    boolean mark(int position, int row) {
        boolean fresh = !isMarked(position, row);
        marks[numbers[position]] = row + 1;
        return fresh;
    }

    void unmark(int position) {
        marks[numbers[position]] = 0;
    }

    boolean isMarked(int position, int row) {
        if (numbers.length == 0) {
            GroupTable table = new GroupTable(List.of(type));
            numbers = table.assign(new Vector[] {values}, values.size());
            marks = new int[table.size()];
        }
        return marks[numbers[position]] == row + 1;
    }

    void markAll(int argument, int row) {
        for (int at = start(argument, row); at < end(argument, row); at++) mark(at, row);
    }

    /// @param position negative for null
    void pick(int position) {
        if (count == picked.length) picked = Arrays.copyOf(picked, Rows.grown(count, count + 1L));
        picked[count++] = position;
    }

    void pick(int from, int to) {
        for (int at = from; at < to; at++) pick(at);
    }

    void repeat(int position, long times) {
        for (int left = Rows.checkedSize(Math.max(0, times)); left > 0; left--) pick(position);
    }

    /// The array that `picker` picks for each row that is valid.
    ArrayVector arrays(int rows, long @Nullable [] validity, IntConsumer picker) {
        int[] from = new int[rows];
        int[] to = new int[rows];
        for (int row = 0; row < rows; row++) {
            from[row] = count;
            if (validity == null || Bits.get(validity, row)) picker.accept(row);
            to[row] = count;
        }
        return new ArrayVector(
                Extraction.pick(values, type, Arrays.copyOf(picked, count)).flat(), from, to, rows, validity);
    }

    /// The rows in which none of these is null.
    static long @Nullable [] validity(int rows, Vector... vectors) {
        long[] validity = null;
        for (Vector vector : vectors)
            validity = Bits.and(validity, vector.flat().validity(), rows);
        return validity;
    }
}
