package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;

/// Puts one vector together from pieces that each cover some of its rows.
public final class Mosaic {
    private final VectorBuilder entries;
    private final int[] ids;

    public Mosaic(DataType type, int size) {
        entries = VectorBuilder.of(type, 0);
        ids = new int[size];
    }

    /// Gives row `rows[i]` the value `values[i]`, for each of the values.
    public void place(Vector values, int[] rows) {
        int first = entries.size();
        int count = values.size();
        if (values instanceof ConstantVector) {
            entries.append(values, 0);
            for (int at = 0; at < count; at++) ids[rows[at]] = first;
        } else {
            entries.appendAll(values);
            for (int at = 0; at < count; at++) ids[rows[at]] = first + at;
        }
    }

    /// Call once every row has its value.
    public Vector build() {
        return new DictionaryVector(entries.build(), ids, ids.length);
    }
}
