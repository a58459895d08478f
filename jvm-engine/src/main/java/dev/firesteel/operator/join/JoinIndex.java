package dev.firesteel.operator.join;

import dev.firesteel.vector.Batch;
import java.util.function.Function;

/// Finds the built rows that may match a probing row. Threads share it.
interface JoinIndex {
    /// The built rows, arranged so that each probing row's candidates lie together.
    int[] order();

    /// Whether candidates have equal keys for certain.
    boolean exact();

    /// Whether no probing row can have two candidates.
    default boolean unique() {
        return false;
    }

    /// Prepares one thread to find candidates.
    Function<Batch, Hits> open();

    /// The probing rows that have candidates, ascending, each with its range of [#order].
    final class Hits {
        final int[] rows;
        final int[] from;
        final int[] to;
        int count;

        Hits(int[] rows, int count) {
            this.rows = rows;
            this.count = count;
            from = new int[count];
            to = new int[count];
        }

        static Hits withRoom(int capacity) {
            Hits hits = new Hits(new int[capacity], capacity);
            hits.count = 0;
            return hits;
        }

        /// Adds a row, unless its range is empty.
        void add(int row, int first, int end) {
            rows[count] = row;
            from[count] = first;
            to[count] = end;
            if (first < end) count++;
        }
    }
}
