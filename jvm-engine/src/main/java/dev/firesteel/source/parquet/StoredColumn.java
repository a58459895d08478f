package dev.firesteel.source.parquet;

import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.FlatVector;

/// A leaf of a file, and how its values become the type that the query wants.
record StoredColumn(Field.Leaf leaf, DataType type, Conversion conversion) implements Shape {
    @Override
    public StoredColumn witness() {
        return this;
    }

    /// Whether vectors point into the pages that hold the values, so that those pages' buffers cannot be used again.
    boolean pointsIntoPages() {
        return type.layout() == Layout.BYTES;
    }

    FlatVector convert(FlatVector stored) {
        return conversion.apply(stored);
    }
}
