package dev.firesteel.source.parquet;

import dev.firesteel.type.DataType;
import java.util.List;

/// How one file supplies a column, or a part of one, in the type that the query wants.
sealed interface Shape permits StoredColumn, Shape.Struct, Shape.Array, Shape.Missing {
    /// A stored column whose levels tell where this field is null and where its lists end.
    StoredColumn witness();

    record Struct(int definition, List<Shape> members, StoredColumn witness) implements Shape {}

    record Array(Field.Repeated field, Shape element, StoredColumn witness) implements Shape {}

    /// The file has no such field, or one that can only be null.
    record Missing(DataType type) implements Shape {
        @Override
        public StoredColumn witness() {
            throw new IllegalStateException("a missing field has no levels");
        }
    }
}
