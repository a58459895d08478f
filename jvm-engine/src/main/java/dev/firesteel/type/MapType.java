package dev.firesteel.type;

import java.util.List;

/// Entries with distinct keys that are never null, in the order in which they were added.
public record MapType(DataType keyType, DataType valueType, boolean valueContainsNull) implements DataType {
    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public StructType elementType() {
        return new StructType(List.of(
                new StructField("key", keyType, false), new StructField("value", valueType, valueContainsNull)));
    }

    @Override
    public String simpleName() {
        return "map<" + keyType.simpleName() + "," + valueType.simpleName() + ">";
    }

    @Override
    public String sql() {
        return "MAP<" + keyType.sql() + ", " + valueType.sql() + ">";
    }

    @Override
    public MapType asNullable() {
        return new MapType(keyType.asNullable(), valueType.asNullable(), true);
    }
}
