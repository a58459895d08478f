package dev.firesteel.function.document;

import static java.util.Objects.requireNonNull;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.function.time.TimePattern;
import dev.firesteel.function.time.TimeText;
import dev.firesteel.function.time.Zone;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import dev.firesteel.vector.Binary;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.parquet.variant.Variant;

/// Variants as JSON, and their types as text.
final class VariantText {
    private VariantText() {}

    static Vector json(Vector variants, ZoneId zone) {
        Speller speller = values -> (row, out) -> write(requireNonNull(Variants.get(values, row)), zone, out);
        return speller.spell(variants, variants.size());
    }

    static String json(Variant value, ZoneId zone) {
        return json(Variants.vector(1, _ -> value), zone).asBytes().getString(0);
    }

    private static void write(Variant value, ZoneId zone, BytesBuilder out) {
        if (VariantParts.isContainer(value)) {
            boolean object = value.getType() == Variant.Type.OBJECT;
            out.write(object ? '{' : '[');
            for (int at = 0; at < (object ? value.numObjectElements() : value.numArrayElements()); at++) {
                if (at > 0) out.write(',');
                if (object) {
                    JsonText.quote(value.getFieldAtIndex(at).key, out);
                    out.write(':');
                }
                write(object ? value.getFieldAtIndex(at).value : value.getElementAtIndex(at), zone, out);
            }
            out.write(object ? '}' : ']');
            return;
        }
        Literal scalar = VariantParts.scalar(value);
        switch (scalar.value()) {
            case String text -> JsonText.quote(text, out);
            case Binary binary -> JsonText.quote(Base64.getEncoder().encodeToString(binary.bytes()), out);
            case BigDecimal number -> Utf8.write(out, number.toPlainString());
            case Double number when !Double.isFinite(number) -> JsonText.quote(number.toString(), out);
            case Double number
            when scalar.type() == Atomic.FLOAT -> Utf8.write(out, Float.toString(number.floatValue()));
            case Long time
            when scalar.type().isDateTime() -> {
                boolean zoned = scalar.type() == Atomic.TIMESTAMP;
                out.write('"');
                if (scalar.type() == Atomic.DATE) TimeText.writeDate(time, out);
                else TimeText.writeTimestamp(time, new Zone(zoned ? zone : ZoneOffset.UTC), out);
                if (zoned) new TimePattern("xxx", false).write(time, new Zone(zone), out);
                out.write('"');
            }
            case null, default -> Utf8.write(out, String.valueOf(scalar.value()));
        }
    }

    @Binder(name = "schema_of_variant")
    static Expression schema(Invocation call) {
        Expression variant = call.arity(1).argument(0, Atomic.VARIANT);
        return call.kernel(Describe.ONE, Atomic.STRING, true, List.of(variant));
    }

    @Binder(name = "schema_of_variant_agg", kind = FunctionKind.AGGREGATE)
    static Expression schemaOfAll(Invocation call) {
        Expression types = call.call(
                "collect_set",
                call.kernel(
                        Describe.EACH,
                        Atomic.STRING,
                        true,
                        List.of(call.arity(1).argument(0, Atomic.VARIANT))));
        return call.kernel(Describe.ALL, Atomic.STRING, false, List.of(types));
    }

    private static DataType typeOf(Variant value) {
        return switch (value.getType()) {
            case ARRAY ->
                new ArrayType(
                        VariantParts.elements(value).stream()
                                .map(VariantText::typeOf)
                                .reduce(Atomic.NULL, VariantText::merge),
                        true);
            case OBJECT ->
                new StructType(VariantParts.members(value).entrySet().stream()
                        .map(member -> new StructField(member.getKey(), typeOf(member.getValue()), true))
                        .toList());
            default -> VariantParts.scalar(value).type();
        };
    }

    private static DataType merge(DataType first, DataType second) {
        if (first instanceof ArrayType && second instanceof ArrayType)
            return new ArrayType(merge(first.elementType(), second.elementType()), true);
        if (first instanceof StructType left && second instanceof StructType right) {
            Map<String, DataType> fields = new TreeMap<>();
            Stream.concat(left.fields().stream(), right.fields().stream())
                    .forEach(field -> fields.merge(field.name(), field.type(), VariantText::merge));
            return new StructType(fields.entrySet().stream()
                    .map(field -> new StructField(field.getKey(), field.getValue(), true))
                    .toList());
        }
        DataType wider = first.equals(second) ? first : TextShape.wider(first, second);
        return wider == Atomic.STRING && !Set.of(Atomic.STRING, Atomic.NULL).containsAll(List.of(first, second))
                ? Atomic.VARIANT
                : wider;
    }

    private static String shown(DataType type) {
        return type.sql().replace("STRUCT<", "OBJECT<");
    }

    private enum Describe implements VectorKernel {
        /// A variant's type, as users see it.
        ONE,
        /// A variant's type, as JSON.
        EACH,
        /// The type that covers an array of those, as users see it.
        ALL;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            Speller speller = values -> (row, out) -> {
                if (this != ALL) {
                    DataType type = typeOf(requireNonNull(Variants.get(values, row)));
                    Utf8.write(out, this == ONE ? shown(type) : TypeJson.write(type));
                } else {
                    List<?> types = (List<?>)
                            requireNonNull(Values.get(values, call.argument(0).type(), row));
                    Utf8.write(
                            out,
                            shown(types.stream()
                                    .map(type -> TypeJson.parse((String) type))
                                    .reduce(Atomic.NULL, VariantText::merge)));
                }
            };
            return speller.spell(arguments[0], rows);
        }
    }
}
