package dev.firesteel.api;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.function.time.Micros;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.Binary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Converts between the boxes of [Values] and the classes that an application sees.
///
/// | Type | Class |
/// | --- | --- |
/// | booleans and numbers | `Boolean`, `Byte`, `Short`, `Integer`, `Long`, `Float`, `Double`, `BigDecimal` |
/// | STRING, BINARY | `String`, `byte[]` |
/// | DATE, TIMESTAMP, TIMESTAMP_NTZ | `LocalDate`, `Instant`, `LocalDateTime` |
/// | intervals | `Period`, `Duration` |
/// | arrays, maps, structs | `List`, `Map`, [Row] |
final class JavaValues {
    private JavaValues() {}

    static Row row(List<?> boxes, StructType schema) {
        List<@Nullable Object> values = new ArrayList<>(boxes.size());
        for (int field = 0; field < boxes.size(); field++)
            values.add(value(boxes.get(field), schema.fields().get(field).type()));
        return new Row(values, schema);
    }

    private static @Nullable Object value(@Nullable Object box, DataType type) {
        if (box == null) return null;
        return switch (type) {
            case Atomic.BYTE -> ((Number) box).byteValue();
            case Atomic.SHORT -> ((Number) box).shortValue();
            case Atomic.INT -> ((Number) box).intValue();
            case Atomic.FLOAT -> ((Number) box).floatValue();
            case Atomic.BINARY -> ((Binary) box).bytes();
            case Atomic.DATE -> LocalDate.ofEpochDay((Long) box);
            case Atomic.TIMESTAMP -> Instant.EPOCH.plus((Long) box, ChronoUnit.MICROS);
            case Atomic.TIMESTAMP_NTZ -> Micros.toDateTime((Long) box);
            case Atomic.CALENDAR_INTERVAL, Atomic.VARIANT ->
                throw CommonErrors.notImplemented(type.sql() + " values in Java's rows (cast them to STRING)");
            case Atomic _, DecimalType _ -> box;
            case YearMonthType _ -> Period.ofMonths(((Number) box).intValue()).normalized();
            case DayTimeType _ -> Duration.of((Long) box, ChronoUnit.MICROS);
            case StructType struct -> row((List<?>) box, struct);
            case ArrayType array -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (Object element : (List<?>) box) elements.add(value(element, array.elementType()));
                yield elements;
            }
            case MapType map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) box) {
                    List<?> pair = (List<?>) entry;
                    entries.put(value(pair.getFirst(), map.keyType()), value(pair.getLast(), map.valueType()));
                }
                yield entries;
            }
        };
    }

    /// The type of a value that holds no others.
    static DataType typeOf(Object value) {
        return switch (value) {
            case Boolean _ -> Atomic.BOOLEAN;
            case Byte _ -> Atomic.BYTE;
            case Short _ -> Atomic.SHORT;
            case Integer _ -> Atomic.INT;
            case Long _ -> Atomic.LONG;
            case Float _ -> Atomic.FLOAT;
            case Double _ -> Atomic.DOUBLE;
            case String _ -> Atomic.STRING;
            case byte[] _ -> Atomic.BINARY;
            case LocalDate _, java.sql.Date _ -> Atomic.DATE;
            case Instant _, java.sql.Timestamp _ -> Atomic.TIMESTAMP;
            case LocalDateTime _ -> Atomic.TIMESTAMP_NTZ;
            case Period _ -> YearMonthType.FULL;
            case Duration _ -> DayTimeType.FULL;
            default ->
                throw ApiErrors.ARGUMENT.with(
                        "parameter", "A value",
                        "expected", "a boolean, number, string, byte array, date, time or interval",
                        "value", describe(value));
        };
    }

    /// The box of a value of [#typeOf]'s classes.
    static Object box(Object value) {
        return switch (value) {
            case Byte _, Short _, Integer _ -> ((Number) value).longValue();
            case Float number -> number.doubleValue();
            case byte[] bytes -> new Binary(bytes.clone());
            case java.sql.Date date -> box(date.toLocalDate());
            case java.sql.Timestamp moment -> box(moment.toInstant());
            case LocalDate date -> (long) Math.toIntExact(date.toEpochDay());
            case LocalDateTime reading -> box(reading.toInstant(ZoneOffset.UTC));
            case Instant moment -> box(Duration.between(Instant.EPOCH, moment));
            case Duration length ->
                Math.addExact(Math.multiplyExact(length.toSeconds(), Micros.PER_SECOND), length.toNanosPart() / 1000);
            case Period period -> {
                ApiErrors.require(period.equals(period.withDays(0)), "A period", "of whole months", period);
                yield (long) Math.toIntExact(period.toTotalMonths());
            }
            default -> value;
        };
    }

    /// The boxes of a row, which has to fit the schema.
    static List<@Nullable Object> boxes(Row row, StructType schema) {
        List<StructField> fields = schema.fields();
        ApiErrors.require(row.size() == fields.size(), "A row", "of the fields " + schema.names(), row);
        List<@Nullable Object> boxes = new ArrayList<>(fields.size());
        for (int index = 0; index < fields.size(); index++) {
            StructField field = fields.get(index);
            boxes.add(box(row.get(index), field.type(), field.nullable(), field.name()));
        }
        return boxes;
    }

    private static @Nullable Object box(@Nullable Object value, DataType type, boolean nullable, String field) {
        if (value == null) {
            if (nullable) return null;
            throw unfit(field, type, "null");
        }
        if (type instanceof StructType struct && value instanceof Row row) return boxes(row, struct);
        if (type instanceof DecimalType decimal && value instanceof BigDecimal number) {
            BigDecimal rounded = number.setScale(decimal.scale(), RoundingMode.HALF_UP);
            if (rounded.precision() > decimal.precision()) throw unfit(field, type, number);
            return rounded;
        }
        if (type instanceof ArrayType array && value instanceof Object[] elements)
            return box(Arrays.asList(elements), array, false, field);
        if (type instanceof ArrayType array && value instanceof Collection<?> elements) {
            List<@Nullable Object> boxes = new ArrayList<>(elements.size());
            for (Object element : elements) boxes.add(box(element, array.elementType(), array.containsNull(), field));
            return boxes;
        }
        if (type instanceof MapType map && value instanceof Map<?, ?> entries) {
            List<Object> pairs = new ArrayList<>(entries.size());
            entries.forEach((key, content) -> pairs.add(Arrays.asList(
                    box(key, map.keyType(), false, field),
                    box(content, map.valueType(), map.valueContainsNull(), field))));
            return pairs;
        }
        if (value instanceof BigDecimal || type.isNested() || !typeOf(value).equals(type))
            throw unfit(field, type, describe(value));
        return box(value);
    }

    private static QueryException unfit(String field, DataType type, Object value) {
        return ApiErrors.ARGUMENT.with(
                "parameter", "A value of `" + field + "`", "expected", type.sql(), "value", value);
    }

    private static String describe(Object value) {
        return "the " + value.getClass().getSimpleName() + " " + value;
    }
}
