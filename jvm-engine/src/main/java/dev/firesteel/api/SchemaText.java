package dev.firesteel.api;

import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructType;
import java.util.Locale;

/// A schema as `printSchema` draws it.
final class SchemaText {
    private final StringBuilder text = new StringBuilder("root\n");

    private SchemaText() {}

    static String of(StructType schema) {
        SchemaText tree = new SchemaText();
        tree.parts(schema, 0);
        return tree.text.toString();
    }

    private void parts(DataType type, int depth) {
        switch (type) {
            case StructType struct ->
                struct.fields()
                        .forEach(field ->
                                line(field.name(), field.type(), " (nullable = " + field.nullable() + ")", depth));
            case ArrayType(DataType element, boolean nulls) ->
                line("element", element, " (containsNull = " + nulls + ")", depth);
            case MapType(DataType key, DataType value, boolean nulls) -> {
                line("key", key, "", depth);
                line("value", value, " (valueContainsNull = " + nulls + ")", depth);
            }
            default -> {}
        }
    }

    private void line(String name, DataType type, String remark, int depth) {
        String label = switch (type) {
            case Atomic.INT -> "integer";
            case Atomic.BYTE, Atomic.SHORT, Atomic.LONG -> type.toString().toLowerCase(Locale.ROOT);
            default -> type.simpleName().replaceFirst("(?s)<.*", "");
        };
        text.append(" |%s-- %s: %s%s\n".formatted("    |".repeat(depth), name, label, remark));
        parts(type, depth + 1);
    }
}
