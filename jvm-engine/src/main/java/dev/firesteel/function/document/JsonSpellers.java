package dev.firesteel.function.document;

import dev.firesteel.config.Keys;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.function.cast.NumberText;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/// Writes values of any type as JSON.
public record JsonSpellers(Cells cells) {
    public Speller of(DataType type) {
        cells.options().requireDefault("pretty", "false");
        return switch (type) {
            case StructType struct -> object(struct);
            case ArrayType array -> sequence(orNull(of(array.elementType())), '[', ']');
            case MapType map -> sequence(entry(map), '{', '}');
            default -> scalar(type, type != Atomic.BOOLEAN && type != Atomic.VARIANT && !type.isNumeric());
        };
    }

    private Speller scalar(DataType type, boolean quoted) {
        UnaryOperator<Vector> printer = type == Atomic.VARIANT
                ? values -> VariantText.json(values, cells.options().zone())
                : cells.printer(type, true);
        return values -> {
            BytesVector text = printer.apply(values).asBytes();
            return (row, out) -> {
                int from = text.starts()[row];
                int to = text.ends()[row];
                // NaN and the infinities end in letters.
                if (quoted || (type.isFloating() && text.bytes()[to - 1] > '9'))
                    JsonText.quote(text.bytes(), from, to, out);
                else out.write(text.bytes(), from, to);
            };
        };
    }

    private Speller object(StructType type) {
        boolean skipsNulls = cells.options().get("ignoreNullFields", Keys.JSON_IGNORE_NULL_FIELDS);
        List<Speller> spellers =
                type.fieldTypes().stream().map(field -> orNull(of(field))).toList();
        BytesBuilder quoted = new BytesBuilder(spellers.size());
        for (String name : type.names()) {
            JsonText.quote(name, quoted);
            quoted.write(':');
            quoted.endRow();
        }
        BytesVector names = quoted.build();
        return values -> {
            Vector[] fields = new Vector[spellers.size()];
            Arrays.setAll(fields, values.asStructs()::field);
            Speller.Bound[] bound = new Speller.Bound[fields.length];
            Arrays.setAll(bound, field -> spellers.get(field).bind(fields[field]));
            return (row, out) -> {
                char before = '{';
                for (int field = 0; field < bound.length; field++) {
                    if (skipsNulls && fields[field].isNull(row)) continue;
                    out.write(before);
                    out.write(names.bytes(), names.starts()[field], names.ends()[field]);
                    bound[field].write(row, out);
                    before = ',';
                }
                if (before == '{') out.write(before);
                out.write('}');
            };
        };
    }

    private Speller entry(MapType type) {
        if (type.keyType().isNested())
            throw CommonErrors.notImplemented(
                    "JSON of a map whose keys are " + type.keyType().sql());
        Speller keys = scalar(type.keyType(), true);
        Speller items = orNull(of(type.valueType()));
        return entries -> {
            Speller.Bound key = keys.bind(entries.asStructs().field(0));
            Speller.Bound item = items.bind(entries.asStructs().field(1));
            return (row, out) -> {
                key.write(row, out);
                out.write(':');
                item.write(row, out);
            };
        };
    }

    private static Speller sequence(Speller items, char open, char close) {
        return values -> {
            ArrayVector arrays = values.asArrays().packed();
            Speller.Bound item = items.bind(arrays.elements());
            return (row, out) -> {
                out.write(open);
                for (int at = arrays.starts()[row]; at < arrays.ends()[row]; at++) {
                    if (at > arrays.starts()[row]) out.write(',');
                    item.write(at, out);
                }
                out.write(close);
            };
        };
    }

    private static Speller orNull(Speller speller) {
        return values -> {
            Speller.Bound bound = speller.bind(values);
            return !values.mayHaveNulls()
                    ? bound
                    : (row, out) -> {
                        if (values.isNull(row)) NumberText.writeAscii("null", out);
                        else bound.write(row, out);
                    };
        };
    }
}
