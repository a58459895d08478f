package dev.firesteel.function.document;

import dev.firesteel.function.nested.Constructors;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/// Takes values of one type from a tape. One that does not fit is null, and a fault of its record.
public final class JsonColumn {
    private final String path;
    private final DataType type;
    private final List<JsonColumn> members = new ArrayList<>();
    private final JsonKeys keys = new JsonKeys();
    private final UnaryOperator<Vector> parser;
    /// A bit for each kind of node that fits.
    private final int fitting;

    /// @param path the column's name in messages
    public JsonColumn(String path, DataType type, Cells cells) {
        this.path = path;
        this.type = type;
        parser = type.isNested() ? UnaryOperator.identity() : cells.parser(type, true);
        int strings = 1 << JsonTape.STRING | 1 << JsonTape.ESCAPED;
        fitting = switch (type) {
            case StructType struct -> {
                for (StructField field : struct.fields()) {
                    keys.add(field.name());
                    members.add(new JsonColumn(
                            path.isEmpty() ? field.name() : path + "." + field.name(), field.type(), cells));
                }
                yield 1 << JsonTape.OBJECT;
            }
            case MapType map -> {
                members.add(new JsonColumn(path, map.valueType(), cells));
                yield 1 << JsonTape.OBJECT;
            }
            case ArrayType array -> {
                members.add(new JsonColumn(path, array.elementType(), cells));
                yield 1 << JsonTape.ARRAY;
            }
            case Atomic.STRING, Atomic.VARIANT, Atomic.NULL -> -1;
            case Atomic.BOOLEAN -> 1 << JsonTape.BOOLEAN;
            case Atomic.TIMESTAMP -> strings | 1 << JsonTape.INTEGER;
            default ->
                type.isIntegral()
                        ? 1 << JsonTape.INTEGER
                        : type.isNumeric() ? strings | 1 << JsonTape.INTEGER | 1 << JsonTape.REAL : strings;
        };
    }

    /// @param nodes the values, or [JsonTape#NONE] for those that are missing; it is changed
    /// @param owners the record that each belongs to
    public Vector read(JsonTape tape, int[] nodes, int[] owners, int count, Faults faults) {
        long[] validity = Bits.allSet(count);
        boolean plain = type != Atomic.VARIANT;
        for (int at = 0; at < count; at++) {
            int node = nodes[at];
            boolean absent = node < 0 || (tape.kinds[node] == JsonTape.NULL && type != Atomic.VARIANT);
            if (!absent && (fitting >> tape.kinds[node] & 1) != 0) {
                plain &= tape.kinds[node] < JsonTape.ESCAPED
                        && (type != Atomic.TIMESTAMP || tape.kinds[node] == JsonTape.STRING);
                continue;
            }
            if (!absent) faults.addMisfit(owners[at], tape.bytes, tape.starts[node], tape.ends[node], path, type);
            nodes[at] = JsonTape.NONE;
            Bits.clear(validity, at);
        }
        if (Bits.count(validity, count) == count) validity = null;
        if (type instanceof StructType)
            return new StructVector(fields(tape, nodes, owners, count, faults), count, validity);
        if (type.isNested())
            return collections(tape, nodes, owners, count, faults).withValidity(validity);
        BytesVector text =
                (plain ? spans(tape, nodes, count) : copies(tape, nodes, count, type)).withValidity(validity);
        Vector values = parser.apply(text);
        faults.addUnparsed(text, values, owners, path, type);
        return values;
    }

    private Vector[] fields(JsonTape tape, int[] objects, int[] owners, int count, Faults faults) {
        int[][] values = new int[members.size()][count];
        for (int[] column : values) Arrays.fill(column, JsonTape.NONE);
        for (int at = 0; at < count && values.length > 0; at++) {
            int object = objects[at];
            for (int key = object + 1, previous = -1;
                    object >= 0 && key < tape.after[object];
                    key = tape.after[key + 1]) {
                int field = keys.find(tape, key, previous);
                // Names that are not wanted get numbers too, up to a point, so that they are passed over quickly.
                if (field < 0 && keys.size() < values.length + 1000) field = keys.add(tape.string(key));
                if (field >= 0 && field < values.length) values[field][at] = key + 1;
                previous = field;
            }
        }
        Vector[] fields = new Vector[values.length];
        Arrays.setAll(fields, field -> members.get(field).read(tape, values[field], owners, count, faults));
        return fields;
    }

    private FlatVector collections(JsonTape tape, int[] nodes, int[] owners, int count, Faults faults) {
        int skipped = type instanceof MapType ? 1 : 0;
        int[] starts = new int[count];
        int[] ends = new int[count];
        int total = 0;
        for (int at = 0; at < count; at++) total += nodes[at] < 0 ? 0 : tape.after[nodes[at]] - nodes[at];
        int[] children = new int[total];
        int[] childOwners = new int[total];
        int size = 0;
        for (int at = 0; at < count; at++) {
            starts[at] = size;
            for (int child = nodes[at] + 1;
                    nodes[at] >= 0 && child < tape.after[nodes[at]];
                    child = tape.after[child + skipped]) {
                children[size] = child + skipped;
                childOwners[size++] = owners[at];
            }
            ends[at] = size;
        }
        int[] names = Arrays.stream(children, 0, skipped * size)
                .map(value -> value - 1)
                .toArray();
        Vector elements = members.getFirst().read(tape, children, childOwners, size, faults);
        if (skipped == 0) return new ArrayVector(elements, starts, ends, count, null);
        Vector[] entries = {copies(tape, names, size, Atomic.STRING), elements};
        return Constructors.toMaps(
                new ArrayVector(new StructVector(entries, size, null), starts, ends, count, null), Atomic.STRING, true);
    }

    private static BytesVector spans(JsonTape tape, int[] nodes, int count) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int at = 0; at < count; at++) {
            if (nodes[at] < 0) continue;
            starts[at] = tape.starts[nodes[at]];
            ends[at] = tape.ends[nodes[at]];
        }
        return new BytesVector(tape.bytes, starts, ends, count, null);
    }

    private static BytesVector copies(JsonTape tape, int[] nodes, int count, DataType type) {
        BytesBuilder text = new BytesBuilder(count);
        for (int at = 0; at < count; at++) {
            int node = nodes[at];
            if (node >= 0 && type == Atomic.VARIANT) JsonText.write(tape, node, text);
            else if (node >= 0
                    && type == Atomic.TIMESTAMP
                    && tape.kinds[node] == JsonTape.INTEGER
                    && tape.ends[node] - tape.starts[node] <= 12)
                Utf8.write(
                        text,
                        Instant.ofEpochSecond(Long.parseLong(tape.string(node))).toString());
            else if (node >= 0) JsonText.writePlain(tape, node, text);
            text.endRow();
        }
        return text.build();
    }
}
