package dev.firesteel.type;

/// A named member of a struct or a schema.
///
/// @param metadata a JSON object
public record StructField(String name, DataType type, boolean nullable, String metadata) {
    public static final String NO_METADATA = "{}";

    public StructField(String name, DataType type, boolean nullable) {
        this(name, type, nullable, NO_METADATA);
    }

    public StructField asNullable() {
        return new StructField(name, type.asNullable(), true, metadata);
    }
}
