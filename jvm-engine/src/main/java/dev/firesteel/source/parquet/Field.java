package dev.firesteel.source.parquet;

import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// A node of a file's schema. The many ways in which writers spell a list or a map all become a [Repeated].
sealed interface Field {
    String name();

    /// The definition level from which this field is not null.
    int definition();

    /// The leftmost leaf under this field. Any leaf's levels tell the shape of the fields above it.
    Leaf firstLeaf();

    /// A stored column.
    ///
    /// @param column its position among a row group's chunks
    /// @param repetition how many lists it is inside
    record Leaf(SchemaElement element, int column, int definition, int repetition) implements Field {
        @Override
        public String name() {
            return element.name;
        }

        @Override
        public Leaf firstLeaf() {
            return this;
        }

        Type type() {
            return element.type;
        }

        boolean storesBytes() {
            return type() == Type.BYTE_ARRAY || type() == Type.FIXED_LEN_BYTE_ARRAY || type() == Type.INT96;
        }

        /// The bytes of a plain value, for the types whose values all take the same whole number of them.
        int width() {
            return switch (type()) {
                case INT32, FLOAT -> 4;
                case INT64, DOUBLE -> 8;
                case INT96 -> 12;
                case FIXED_LEN_BYTE_ARRAY -> element.type_length;
                case BOOLEAN, BYTE_ARRAY -> 0;
            };
        }
    }

    /// A struct, or the two byte strings of a variant.
    record Group(String name, int definition, List<Field> fields, boolean variant) implements Field {
        @Override
        public Leaf firstLeaf() {
            return fields.getFirst().firstLeaf();
        }
    }

    /// A list, or a map as a list of (key, value) groups. It has elements from one level above its `definition`.
    ///
    /// @param repetition the repetition level that marks an element other than its first
    record Repeated(String name, int definition, int repetition, Field element, boolean map) implements Field {
        @Override
        public Leaf firstLeaf() {
            return element.firstLeaf();
        }
    }
}
