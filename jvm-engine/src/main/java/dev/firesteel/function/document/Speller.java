package dev.firesteel.function.document;

import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Vector;

/// Writes the values of vectors as text, a batch at a time.
@FunctionalInterface
public interface Speller {
    Bound bind(Vector values);

    /// Writes the values of one vector.
    @FunctionalInterface
    interface Bound {
        /// Adds a value that is not null to the row that the builder is writing.
        void write(int row, BytesBuilder out);
    }

    /// Each value as a string of its own.
    default Vector spell(Vector values, int rows) {
        Bound bound = bind(values);
        BytesBuilder out = new BytesBuilder(rows);
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                out.appendNull();
            } else {
                bound.write(row, out);
                out.endRow();
            }
        }
        return out.build();
    }
}
