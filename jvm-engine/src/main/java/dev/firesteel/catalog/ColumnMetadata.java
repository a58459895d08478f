package dev.firesteel.catalog;

import static java.util.Objects.requireNonNull;

import dev.firesteel.type.Json;
import dev.firesteel.type.StructField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What a table's definition keeps in a column's metadata, under the keys that Spark uses.
public final class ColumnMetadata {
    public static final String COMMENT = "comment";

    /// The SQL text of the value that an insert gives the column when it leaves it out.
    public static final String DEFAULT = "CURRENT_DEFAULT";

    /// `char(n)` or `varchar(n)`, for a column whose type is STRING.
    public static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

    private ColumnMetadata() {}

    public static @Nullable String get(StructField column, String key) {
        return entries(column).get(key) instanceof String value ? value : null;
    }

    public static StructField with(StructField column, String key, String value) {
        Map<Object, Object> changed = new LinkedHashMap<>(entries(column));
        changed.put(key, value);
        return new StructField(column.name(), column.type(), column.nullable(), Json.write(changed));
    }

    /// The column's type as it was declared.
    public static String typeName(StructField column) {
        return Objects.requireNonNullElse(
                get(column, DECLARED_TYPE), column.type().simpleName());
    }

    private static Map<?, ?> entries(StructField column) {
        return (Map<?, ?>) requireNonNull(Json.parse(column.metadata()));
    }
}
