package dev.firesteel.type;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/// The type of a column or an expression.
public sealed interface DataType
        permits Atomic, DecimalType, YearMonthType, DayTimeType, ArrayType, MapType, StructType {
    Layout layout();

    /// The type as `dtypes` and `simpleString` spell it, such as `array<bigint>`.
    String simpleName();

    /// The type as SQL and error messages spell it, such as `ARRAY<BIGINT>`.
    default String sql() {
        return simpleName().toUpperCase(Locale.ROOT);
    }

    /// This type with every element, value and field allowed to be null.
    default DataType asNullable() {
        return this;
    }

    default boolean isIntegral() {
        return this == Atomic.BYTE || this == Atomic.SHORT || this == Atomic.INT || this == Atomic.LONG;
    }

    default boolean isFloating() {
        return this == Atomic.FLOAT || this == Atomic.DOUBLE;
    }

    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }

    /// A date or either kind of timestamp.
    default boolean isDateTime() {
        return this == Atomic.DATE || this == Atomic.TIMESTAMP || this == Atomic.TIMESTAMP_NTZ;
    }

    /// An interval of months, or one of microseconds.
    default boolean isAnsiInterval() {
        return this instanceof YearMonthType || this instanceof DayTimeType;
    }

    default boolean isNested() {
        return this instanceof ArrayType || this instanceof MapType || this instanceof StructType;
    }

    /// Whether a value may need more than one word.
    default boolean isWide() {
        return this instanceof DecimalType decimal && decimal.precision() > DecimalType.WORD_PRECISION;
    }

    /// The type of the elements under the [Layout#ARRAY] layout.
    default DataType elementType() {
        throw new IllegalStateException(simpleName() + " has no elements");
    }

    /// The types of the fields under the [Layout#STRUCT] layout.
    default List<DataType> fieldTypes() {
        throw new IllegalStateException(simpleName() + " has no fields");
    }

    /// Whether this type, or one nested in it, passes the test.
    default boolean contains(Predicate<DataType> test) {
        return test.test(this)
                || switch (layout()) {
                    case WORD, BYTES -> false;
                    case ARRAY -> elementType().contains(test);
                    case STRUCT -> fieldTypes().stream().anyMatch(field -> field.contains(test));
                };
    }
}
