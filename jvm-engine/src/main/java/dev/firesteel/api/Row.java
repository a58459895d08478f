package dev.firesteel.api;

import dev.firesteel.type.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One row of a result, or the value of a struct. [JavaValues] lists the class of each type's values.
public final class Row {
    private final List<@Nullable Object> values;
    private final @Nullable StructType schema;

    Row(List<@Nullable Object> values, @Nullable StructType schema) {
        this.values = values;
        this.schema = schema;
    }

    /// Null for a row from [RowFactory].
    public @Nullable StructType schema() {
        return schema;
    }

    public int size() {
        return values.size();
    }

    public int length() {
        return size();
    }

    public int fieldIndex(String name) {
        List<String> names = schema == null ? List.of() : schema.names();
        int index = names.lastIndexOf(name);
        ApiErrors.require(index >= 0, "The field", "one of " + names, name);
        return index;
    }

    public @Nullable Object get(int index) {
        return values.get(index);
    }

    public boolean isNullAt(int index) {
        return get(index) == null;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spark's signature: the caller names the class
    public <T> @Nullable T getAs(int index) {
        return (T) get(index);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // as above
    public <T> @Nullable T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    public boolean getBoolean(int index) {
        return (Boolean) present(index);
    }

    public byte getByte(int index) {
        return (Byte) present(index);
    }

    public short getShort(int index) {
        return (Short) present(index);
    }

    public int getInt(int index) {
        return (Integer) present(index);
    }

    public long getLong(int index) {
        return (Long) present(index);
    }

    public float getFloat(int index) {
        return (Float) present(index);
    }

    public double getDouble(int index) {
        return (Double) present(index);
    }

    public @Nullable String getString(int index) {
        return getAs(index);
    }

    public @Nullable BigDecimal getDecimal(int index) {
        return getAs(index);
    }

    public @Nullable LocalDate getLocalDate(int index) {
        return getAs(index);
    }

    public @Nullable Instant getInstant(int index) {
        return getAs(index);
    }

    public java.sql.@Nullable Date getDate(int index) {
        LocalDate date = getLocalDate(index);
        return date == null ? null : java.sql.Date.valueOf(date);
    }

    public java.sql.@Nullable Timestamp getTimestamp(int index) {
        Instant instant = getInstant(index);
        return instant == null ? null : java.sql.Timestamp.from(instant);
    }

    public <T> @Nullable List<T> getList(int index) {
        return getAs(index);
    }

    public <K, V> @Nullable Map<K, V> getJavaMap(int index) {
        return getAs(index);
    }

    public @Nullable Row getStruct(int index) {
        return getAs(index);
    }

    public String mkString(String separator) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(separator));
    }

    /// Rows are equal if their values are, whatever their fields are called.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.deepEquals(values.toArray(), row.values.toArray());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values.toArray());
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
    }

    private Object present(int index) {
        Object value = get(index);
        if (value == null) throw ApiErrors.NULL_IN_ROW.with("index", index);
        return value;
    }
}
