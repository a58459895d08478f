package dev.firesteel.function.document;

import dev.firesteel.config.Options;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The narrowest type that holds the JSON values seen so far. Values of different kinds make it a string.
public final class JsonShape {
    private static final int MAX_FIELDS = 100_000;
    private static final int WORD_DIGITS = 18;

    private final Options options;
    private final boolean allStrings;
    private final boolean prefersDecimal;
    private final @Nullable TextShape times;
    private final JsonKeys keys = new JsonKeys();
    private final List<JsonShape> fields = new ArrayList<>();
    private final Map<String, JsonShape> byName = new TreeMap<>();
    private @Nullable JsonShape element;
    private boolean isObject;
    private DataType scalar = Atomic.NULL;

    public JsonShape(Options options) {
        this.options = options;
        allStrings = options.flag("primitivesAsString", false);
        prefersDecimal = options.flag("prefersDecimal", false);
        times = options.flag("inferTimestamp", false) ? new TextShape(options) : null;
    }

    public void add(JsonTape tape, int node) {
        switch (tape.kinds[node]) {
            case JsonTape.NULL -> {}
            case JsonTape.OBJECT -> {
                isObject = true;
                for (int key = node + 1, field = -1; key < tape.after[node]; key = tape.after[key + 1]) {
                    field = keys.find(tape, key, field);
                    if (field < 0) field = addField(tape.string(key));
                    fields.get(field).add(tape, key + 1);
                }
            }
            case JsonTape.ARRAY -> {
                JsonShape items = element();
                for (int child = node + 1; child < tape.after[node]; child = tape.after[child]) items.add(tape, child);
            }
            default -> {
                if (scalar != Atomic.STRING) scalar = TextShape.wider(scalar, scalarOf(tape, node));
            }
        }
    }

    public void add(JsonShape other) {
        isObject |= other.isObject;
        scalar = TextShape.wider(scalar, other.scalar);
        if (other.element != null) element().add(other.element);
        other.byName.forEach((name, field) -> field(name).add(field));
    }

    /// Makes sure that there is a field of this name.
    public JsonShape field(String name) {
        isObject = true;
        return byName.containsKey(name) ? byName.get(name) : fields.get(addField(name));
    }

    /// Null if nothing is left of it once empty objects are dropped.
    public @Nullable DataType type() {
        if ((isObject ? 1 : 0) + (element != null ? 1 : 0) + (scalar != Atomic.NULL ? 1 : 0) > 1) return Atomic.STRING;
        if (element != null) return element.type() instanceof DataType items ? new ArrayType(items, true) : null;
        if (!isObject)
            return scalar != Atomic.NULL ? scalar : options.flag("dropFieldIfAllNull", false) ? null : Atomic.STRING;
        List<StructField> kept = new ArrayList<>();
        byName.forEach((name, field) -> {
            if (field.type() instanceof DataType type) kept.add(new StructField(name, type, true));
        });
        return kept.isEmpty() ? null : new StructType(kept);
    }

    private JsonShape element() {
        if (element == null) element = new JsonShape(options);
        return element;
    }

    private int addField(String name) {
        if (fields.size() == MAX_FIELDS)
            throw CommonErrors.limitExceeded(
                    "An inferred JSON object", MAX_FIELDS + " names. Give a schema with a MAP");
        fields.add(new JsonShape(options));
        byName.put(name, fields.getLast());
        return keys.add(name);
    }

    private DataType scalarOf(JsonTape tape, int node) {
        if (tape.isString(node))
            return times != null
                            && times.typeOf(tape.bytes, tape.starts[node], tape.ends[node])
                                    .isDateTime()
                    ? Atomic.TIMESTAMP
                    : Atomic.STRING;
        if (allStrings) return Atomic.STRING;
        if (tape.kinds[node] == JsonTape.BOOLEAN) return Atomic.BOOLEAN;
        if (tape.kinds[node] == JsonTape.INTEGER)
            return tape.ends[node] - tape.starts[node] <= WORD_DIGITS
                    ? Atomic.LONG
                    : TextShape.wider(Atomic.LONG, TextShape.exact(tape.string(node)));
        return prefersDecimal && Character.isDigit(tape.bytes[tape.ends[node] - 1])
                ? TextShape.exact(tape.string(node))
                : Atomic.DOUBLE;
    }
}
