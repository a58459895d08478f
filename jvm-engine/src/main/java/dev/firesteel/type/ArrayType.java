package dev.firesteel.type;

/// A list of values of one type.
public record ArrayType(DataType elementType, boolean containsNull) implements DataType {
    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public String simpleName() {
        return "array<" + elementType.simpleName() + ">";
    }

    @Override
    public String sql() {
        return "ARRAY<" + elementType.sql() + ">";
    }

    @Override
    public ArrayType asNullable() {
        return new ArrayType(elementType.asNullable(), true);
    }
}
