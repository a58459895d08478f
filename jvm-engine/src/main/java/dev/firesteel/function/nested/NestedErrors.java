package dev.firesteel.function.nested;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Members of arrays, maps and structs that do not exist or are not allowed.
public final class NestedErrors {
    private static final ErrorClass NO_FIELD = new ErrorClass(
            "FIELD_NOT_FOUND", "42704", Kind.ANALYSIS, "The struct has no field {fieldName}, only {fields}.");
    private static final ErrorClass AMBIGUOUS_FIELD = new ErrorClass(
            "AMBIGUOUS_REFERENCE_TO_FIELDS", "42000", Kind.ANALYSIS, "The struct has {count} fields named {field}.");
    private static final ErrorClass NOT_NESTED = new ErrorClass(
            "INVALID_EXTRACT_BASE_FIELD_TYPE",
            "42000",
            Kind.ANALYSIS,
            "Only a struct, an array or a map has members, and this is a {other}.");
    private static final ErrorClass BAD_FIELD_NAME = new ErrorClass(
            "INVALID_EXTRACT_FIELD_TYPE",
            "42000",
            Kind.ANALYSIS,
            "A struct's field is chosen by a constant string that is not null.");
    private static final ErrorClass BAD_INDEX = new ErrorClass(
            "INVALID_ARRAY_INDEX",
            "22003",
            Kind.ARRAY_INDEX,
            "An array of {arraySize} elements has no index {indexValue}. Call get to have NULL for such rows.");
    private static final ErrorClass NULL_KEY =
            new ErrorClass("NULL_MAP_KEY", "2200E", Kind.RUNTIME, "A map's key cannot be NULL.");
    private static final ErrorClass DUPLICATE_KEY = new ErrorClass(
            "DUPLICATED_MAP_KEY",
            "23505",
            Kind.RUNTIME,
            "A map has the key {key} twice. To keep the last value, set \"spark.sql.mapKeyDedupPolicy\" to LAST_WIN.");

    private NestedErrors() {}

    static QueryException noField(String name, StructType struct) {
        return NO_FIELD.with(
                "fieldName",
                "`" + name + "`",
                "fields",
                struct.names().stream().map(field -> "`" + field + "`").collect(Collectors.joining(", ")));
    }

    static QueryException ambiguousField(String name, int count) {
        return AMBIGUOUS_FIELD.with("field", "`" + name + "`", "count", count);
    }

    static QueryException notNested(DataType type) {
        return NOT_NESTED.with("other", '"' + type.sql() + '"');
    }

    static QueryException badFieldName() {
        return BAD_FIELD_NAME.with();
    }

    static QueryException badIndex(long index, int size) {
        return BAD_INDEX.with("indexValue", index, "arraySize", size);
    }

    static QueryException nullKey() {
        return NULL_KEY.with();
    }

    static QueryException duplicateKey(@Nullable Object key) {
        return DUPLICATE_KEY.with("key", key);
    }
}
