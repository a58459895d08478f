package dev.firesteel.expression;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Binary;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// A constant, boxed as [Values] describes. Any `Number` is accepted for a type that is boxed as `Long` or `Double`,
/// and `byte[]` for BINARY.
public record Literal(@Nullable Object value, DataType type) implements Expression {
    public static final Literal TRUE = new Literal(true, Atomic.BOOLEAN);
    public static final Literal FALSE = new Literal(false, Atomic.BOOLEAN);

    public Literal {
        if (value instanceof byte[] bytes) {
            value = new Binary(bytes);
        } else if (value instanceof BigDecimal number && type instanceof DecimalType decimal) {
            value = number.setScale(decimal.scale());
        } else if (value instanceof Number number) {
            value = type.isFloating() ? (Object) number.doubleValue() : (Object) number.longValue();
        }
    }

    public static Literal of(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Literal of(int value) {
        return new Literal(value, Atomic.INT);
    }

    public static Literal of(long value) {
        return new Literal(value, Atomic.LONG);
    }

    public static Literal of(double value) {
        return new Literal(value, Atomic.DOUBLE);
    }

    public static Literal of(String value) {
        return new Literal(value, Atomic.STRING);
    }

    public static Literal nullOf(DataType type) {
        return new Literal(null, type);
    }

    @Override
    public boolean nullable() {
        return value == null;
    }
}
