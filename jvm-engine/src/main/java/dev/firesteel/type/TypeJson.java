package dev.firesteel.type;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The JSON form of a type, as Spark stores it in files and as Python's `DataType.json` gives it.
public final class TypeJson {
    private static final ErrorClass INVALID = new ErrorClass(
            "INVALID_JSON_DATA_TYPE", "2203G", ErrorClass.Kind.ILLEGAL_ARGUMENT, "{invalidType} is not a valid type.");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
    private static final Map<Object, DataType> BY_NAME = typesByName();

    private TypeJson() {}

    public static String write(DataType type) {
        return Json.write(document(type));
    }

    public static DataType parse(String json) {
        try {
            return type(Json.parse(json));
        } catch (UncheckedIOException failure) {
            throw INVALID.with("invalidType", json).causedBy(failure);
        }
    }

    private static Object document(DataType type) {
        return switch (type) {
            case Atomic.BYTE -> "byte";
            case Atomic.SHORT -> "short";
            case Atomic.INT -> "integer";
            case Atomic.LONG -> "long";
            case ArrayType(DataType element, boolean containsNull) ->
                members("type", "array", "elementType", document(element), "containsNull", containsNull);
            case MapType(DataType key, DataType value, boolean containsNull) ->
                members(
                        "type",
                        "map",
                        "keyType",
                        document(key),
                        "valueType",
                        document(value),
                        "valueContainsNull",
                        containsNull);
            case StructType(List<StructField> fields) -> {
                List<Object> documents = new ArrayList<>();
                for (StructField field : fields) documents.add(document(field));
                yield members("type", "struct", "fields", documents);
            }
            default -> type.simpleName();
        };
    }

    private static Object document(StructField field) {
        Object metadata = field.metadata().equals(StructField.NO_METADATA) ? Map.of() : Json.parse(field.metadata());
        return members(
                "name",
                field.name(),
                "type",
                document(field.type()),
                "nullable",
                field.nullable(),
                "metadata",
                metadata);
    }

    private static Map<String, @Nullable Object> members(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            members.put(String.valueOf(namesAndValues[at]), namesAndValues[at + 1]);
        }
        return members;
    }

    private static DataType type(@Nullable Object document) {
        if (document instanceof String name) return named(name);
        if (!(document instanceof Map<?, ?> members)) throw INVALID.with("invalidType", Json.write(document));
        return switch (String.valueOf(members.get("type"))) {
            case "array" -> new ArrayType(type(members.get("elementType")), flag(members, "containsNull"));
            case "map" ->
                new MapType(
                        type(members.get("keyType")),
                        type(members.get("valueType")),
                        flag(members, "valueContainsNull"));
            case String kind
            when kind.equals("struct") && members.get("fields") instanceof List<?> documents -> {
                List<StructField> fields = new ArrayList<>();
                for (Object field : documents) fields.add(field(field));
                yield new StructType(fields);
            }
            case "udt" -> throw CommonErrors.notImplemented("user-defined types");
            default -> throw INVALID.with("invalidType", Json.write(document));
        };
    }

    private static StructField field(@Nullable Object document) {
        if (!(document instanceof Map<?, ?> members && members.get("name") instanceof String name)) {
            throw INVALID.with("invalidType", Json.write(document));
        }
        String metadata = members.get("metadata") instanceof Map<?, ?> entries && !entries.isEmpty()
                ? Json.write(entries)
                : StructField.NO_METADATA;
        return new StructField(name, type(members.get("type")), flag(members, "nullable"), metadata);
    }

    /// Nulls are allowed unless the document says otherwise.
    private static boolean flag(Map<?, ?> members, String name) {
        return !Boolean.FALSE.equals(members.get(name));
    }

    private static DataType named(String name) {
        DataType type = BY_NAME.get(name);
        if (type != null) return type;
        if (name.startsWith("char(") || name.startsWith("varchar(")) return Atomic.STRING;
        if (name.startsWith("time(")) throw CommonErrors.notImplemented("the TIME type");
        if (name.startsWith("string collate ")) throw CommonErrors.notImplemented("collations");
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(decimal.group(2));
            if (precision >= Math.max(1, scale) && precision <= DecimalType.MAX_PRECISION) {
                return new DecimalType(precision, scale);
            }
        }
        throw INVALID.with("invalidType", name);
    }

    private static Map<Object, DataType> typesByName() {
        List<DataType> types = new ArrayList<>(List.of(Atomic.values()));
        for (YearMonthType.Field start : YearMonthType.Field.values()) {
            for (YearMonthType.Field end : YearMonthType.Field.values()) {
                if (start.compareTo(end) <= 0) types.add(new YearMonthType(start, end));
            }
        }
        for (DayTimeType.Field start : DayTimeType.Field.values()) {
            for (DayTimeType.Field end : DayTimeType.Field.values()) {
                if (start.compareTo(end) <= 0) types.add(new DayTimeType(start, end));
            }
        }
        Map<Object, DataType> byName = new HashMap<>();
        for (DataType type : types) byName.put(document(type), type);
        return byName;
    }
}
