package dev.firesteel.source.parquet;

import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.Arrays;

/// The slots that some rows take in the leaves under one field.
///
/// @param entries for each slot, its row in the field's vector, or -1 if something above is null or empty
/// @param dense whether slot `i` is simply row `i`
record Levels(int[] entries, int[] repetitions, int[] definitions, int size, boolean dense) {
    static Levels ofRows(int count) {
        return new Levels(Rows.range(0, count), Rows.zeros(count), Rows.zeros(count), count, true);
    }

    /// The slots after passing a field that is defined at this level where `values` is not null.
    Levels define(Vector values, int level) {
        int[] defined = new int[size];
        if (dense && !values.mayHaveNulls()) {
            Arrays.fill(defined, level);
            return new Levels(entries, repetitions, defined, size, true);
        }
        int[] left = new int[size];
        for (int slot = 0; slot < size; slot++) {
            boolean present = entries[slot] >= 0 && !values.isNull(entries[slot]);
            left[slot] = present ? entries[slot] : -1;
            defined[slot] = present ? level : definitions[slot];
        }
        return new Levels(left, repetitions, defined, size, false);
    }

    /// The slots of the elements of lists. An empty or null list keeps its one slot.
    Levels expand(ArrayVector lists, Field.Repeated field) {
        long total = 0;
        for (int slot = 0; slot < size; slot++)
            total += entries[slot] < 0 ? 1 : Math.max(1, lists.length(entries[slot]));
        int count = Rows.checkedSize(total);
        Levels inner = new Levels(new int[count], new int[count], new int[count], count, false);
        for (int slot = 0, at = 0; slot < size; slot++) {
            int length = entries[slot] < 0 ? 0 : lists.length(entries[slot]);
            for (int element = 0; element == 0 || element < length; element++, at++) {
                inner.entries[at] = length == 0 ? -1 : lists.starts()[entries[slot]] + element;
                inner.repetitions[at] = element == 0 ? repetitions[slot] : field.repetition();
                inner.definitions[at] = length == 0 ? definitions[slot] : field.definition() + 1;
            }
        }
        return inner;
    }

    /// The values of the slots that have one.
    FlatVector present(FlatVector values) {
        if (dense) return values;
        int[] rows = new int[size];
        int count = 0;
        for (int slot = 0; slot < size; slot++) {
            rows[count] = entries[slot];
            count += entries[slot] >= 0 ? 1 : 0;
        }
        return values.gather(rows, count);
    }
}
