package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// A column. Two attributes are the same column when their ids are equal: the name's spelling and the nullability may
/// differ from place to place in a plan.
///
/// @param metadata a JSON object
public record Attribute(long id, String name, DataType type, boolean nullable, String metadata) implements Expression {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    public static Attribute fresh(String name, DataType type, boolean nullable) {
        return fresh(new StructField(name, type, nullable));
    }

    public static Attribute fresh(StructField field) {
        return new Attribute(NEXT_ID.getAndIncrement(), field.name(), field.type(), field.nullable(), field.metadata());
    }

    /// A new column to hold the values of an expression.
    public static Attribute fresh(String name, Expression value) {
        return fresh(name, value.type(), value.nullable());
    }

    public static StructType schema(List<Attribute> columns) {
        return new StructType(columns.stream().map(Attribute::toField).toList());
    }

    /// Another column like this one.
    public Attribute renewed() {
        return fresh(toField());
    }

    public Attribute withName(String spelling) {
        return new Attribute(id, spelling, type, nullable, metadata);
    }

    public Attribute withNullable(boolean mayBeNull) {
        return mayBeNull == nullable ? this : new Attribute(id, name, type, mayBeNull, metadata);
    }

    public StructField toField() {
        return new StructField(name, type, nullable, metadata);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attribute column && column.id == id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return name + "#" + id;
    }
}
