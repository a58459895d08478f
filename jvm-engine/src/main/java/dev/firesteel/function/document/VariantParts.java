package dev.firesteel.function.document;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeParser;
import dev.firesteel.vector.ArrayBuilder;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.StructBuilder;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/// Takes variants apart.
public final class VariantParts {
    private static final ErrorClass BAD_PATH = new ErrorClass(
            "INVALID_VARIANT_GET_PATH",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "`{path}` is not a path. One looks like $.piers[0].name.");
    private static final ErrorClass BAD_CAST = new ErrorClass(
            "INVALID_VARIANT_CAST",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "The variant {value} is not of the type {dataType}. Call try_variant_get to get NULL for such rows.");

    private VariantParts() {}

    @Binder(name = {"variant_get", "try_variant_get"})
    static Expression get(Invocation written) {
        Invocation call = written.withDefaults(2, Literal.of("variant"));
        DataType type = TypeParser.get()
                .typeOrSchema(String.valueOf(call.constant(2, Atomic.STRING).value()))
                .asNullable();
        if (!Casts.canCast(Atomic.VARIANT, type, call.settings()))
            throw call.mismatch("CAST_WITHOUT_SUGGESTION", "a variant cannot become " + type.sql());
        return extract(
                call,
                call.argument(0, Atomic.VARIANT),
                call.argument(1, Atomic.STRING),
                type,
                !call.name().startsWith("try"));
    }

    /// What a path selects, as a type. The path `$` makes it a cast.
    public static Call extract(Invocation call, Expression variant, Expression path, DataType type, boolean strict) {
        return call.kernel(new Extract(strict, call.settings()), type, true, List.of(variant, path));
    }

    @Binder(name = "is_variant_null")
    static Expression isNull(Invocation call) {
        return call.call("<=>", call.call("to_json", call.arity(1).argument(0, Atomic.VARIANT)), Literal.of("null"));
    }

    @Binder(
            name = {"variant_explode", "variant_explode_outer"},
            kind = FunctionKind.GENERATOR)
    static Expression explode(Invocation call) {
        List<StructField> fields =
                List.of(new StructField("key", Atomic.STRING, true), new StructField("value", Atomic.VARIANT, false));
        Expression children = call.kernel(
                Children.INSTANCE,
                new ArrayType(new StructType(fields), false),
                false,
                List.of(call.arity(1).argument(0, Atomic.VARIANT)));
        StructType columns =
                new StructType(List.of(new StructField("pos", Atomic.INT, false), fields.getFirst(), fields.getLast()));
        boolean outer = call.name().endsWith("outer");
        return new Explode(children, true, true, outer, outer ? columns.asNullable() : columns);
    }

    static List<Variant> elements(Variant array) {
        return IntStream.range(0, array.numArrayElements())
                .mapToObj(array::getElementAtIndex)
                .toList();
    }

    static Map<String, Variant> members(Variant object) {
        Map<String, Variant> members = new LinkedHashMap<>();
        for (int at = 0; at < object.numObjectElements(); at++) {
            Variant.ObjectField field = object.getFieldAtIndex(at);
            members.put(field.key, field.value);
        }
        return members;
    }

    static boolean isContainer(Variant value) {
        return value.getType() == Variant.Type.OBJECT || value.getType() == Variant.Type.ARRAY;
    }

    static Literal scalar(Variant value) {
        return switch (value.getType()) {
            case NULL -> Literal.nullOf(Atomic.NULL);
            case BOOLEAN -> Literal.of(value.getBoolean());
            case BYTE, SHORT, INT, LONG -> Literal.of(value.getLong());
            case STRING -> Literal.of(value.getString());
            case UUID -> Literal.of(value.getUUID().toString());
            case DOUBLE -> Literal.of(value.getDouble());
            case FLOAT -> new Literal(value.getFloat(), Atomic.FLOAT);
            case DATE -> new Literal(value.getInt(), Atomic.DATE);
            case TIMESTAMP_TZ -> new Literal(value.getLong(), Atomic.TIMESTAMP);
            case TIMESTAMP_NTZ -> new Literal(value.getLong(), Atomic.TIMESTAMP_NTZ);
            case BINARY -> new Literal(Variants.bytes(value.getBinary()), Atomic.BINARY);
            case DECIMAL4, DECIMAL8, DECIMAL16 -> {
                BigDecimal stripped = value.getDecimal().stripTrailingZeros();
                BigDecimal number = stripped.setScale(Math.max(0, stripped.scale()));
                yield new Literal(
                        number, new DecimalType(Math.max(number.precision(), number.scale()), number.scale()));
            }
            default -> throw CommonErrors.notImplemented("variants that hold a " + value.getType());
        };
    }

    private enum Children implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            List<@Nullable String> keys = new ArrayList<>();
            List<Variant> values = new ArrayList<>();
            int[] offsets = new int[rows + 1];
            for (int row = 0; row < rows; row++) {
                Variant parent = Variants.get(arguments[0], row);
                if (parent != null && parent.getType() == Variant.Type.ARRAY) values.addAll(elements(parent));
                if (parent != null && parent.getType() == Variant.Type.OBJECT) {
                    keys.addAll(members(parent).keySet());
                    values.addAll(members(parent).values());
                }
                while (keys.size() < values.size()) keys.add(null);
                offsets[row + 1] = values.size();
            }
            Vector[] fields = {Values.vector(Atomic.STRING, keys), Variants.vector(values.size(), values::get)};
            return new ArrayVector(
                    new StructVector(fields, values.size(), null),
                    offsets,
                    Arrays.copyOfRange(offsets, 1, rows + 1),
                    rows,
                    null);
        }

        @Override
        public boolean strict() {
            return false;
        }
    }

    private record Extract(boolean failsOnMisfit, Settings settings) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            JsonPath path = new JsonPath(new CallSite(call, settings.zone(), true, partition));
            Map<List<DataType>, UnaryOperator<Vector>> casts = new HashMap<>();
            return (arguments, rows) -> {
                VectorBuilder out = VectorBuilder.of(call.type(), rows);
                path.bind(arguments[1].flat());
                for (int row = 0; row < rows; row++) {
                    Variant value = arguments[1].isNull(row) ? null : Variants.get(arguments[0], row);
                    if (value != null) path.seek(row);
                    append(value == null ? null : follow(value, path), call.type(), out, casts);
                }
                return out.build();
            };
        }

        private static @Nullable Variant follow(Variant root, JsonPath path) {
            if (!(path.steps() instanceof List<JsonPath.Step> steps)
                    || steps.stream().anyMatch(step -> step.index() < 0)) throw BAD_PATH.with("path", path.text());
            Variant value = root;
            for (JsonPath.Step step : steps) {
                if (value == null
                        || value.getType() != (step.name() == null ? Variant.Type.ARRAY : Variant.Type.OBJECT))
                    return null;
                value = step.name() instanceof byte[] name
                        ? value.getFieldByKey(new String(name, StandardCharsets.UTF_8))
                        : value.getElementAtIndex(step.index());
            }
            return value;
        }

        private void append(
                @Nullable Variant value,
                DataType type,
                VectorBuilder out,
                Map<List<DataType>, UnaryOperator<Vector>> casts) {
            if (value == null || (value.getType() == Variant.Type.NULL && type != Atomic.VARIANT)) {
                out.appendNull();
            } else if (type == Atomic.VARIANT) {
                out.append(Variants.vector(1, _ -> value), 0);
            } else if (type == Atomic.STRING && isContainer(value)) {
                ((BytesBuilder) out).append(VariantText.json(value, settings.zone()));
            } else if (type instanceof ArrayType && value.getType() == Variant.Type.ARRAY) {
                for (Variant item : elements(value))
                    append(item, type.elementType(), ((ArrayBuilder) out).elements(), casts);
                ((ArrayBuilder) out).endRow();
            } else if (type instanceof MapType map && value.getType() == Variant.Type.OBJECT) {
                StructBuilder entries = (StructBuilder) ((ArrayBuilder) out).elements();
                members(value).forEach((name, member) -> {
                    ((BytesBuilder) entries.field(0)).append(name);
                    append(member, map.valueType(), entries.field(1), casts);
                    entries.endRow();
                });
                ((ArrayBuilder) out).endRow();
            } else if (type instanceof StructType(List<StructField> fields) && value.getType() == Variant.Type.OBJECT) {
                for (int at = 0; at < fields.size(); at++)
                    append(
                            value.getFieldByKey(fields.get(at).name()),
                            fields.get(at).type(),
                            ((StructBuilder) out).field(at),
                            casts);
                ((StructBuilder) out).endRow();
            } else {
                Literal scalar = isContainer(value) ? Literal.nullOf(Atomic.NULL) : scalar(value);
                Vector cast = casts.computeIfAbsent(List.of(scalar.type(), type), _ -> cast(scalar.type(), type))
                        .apply(ConstantVector.of(scalar.type(), scalar.value(), 1));
                if (cast.isNull(0) && failsOnMisfit)
                    throw BAD_CAST.with("value", VariantText.json(value, settings.zone()), "dataType", type.sql());
                out.append(cast, 0);
            }
        }

        private UnaryOperator<Vector> cast(DataType from, DataType to) {
            Attribute value = new Attribute(-1, "value", from, true, StructField.NO_METADATA);
            return Cells.applying(
                    Casts.canCast(from, to, settings.with(Keys.ANSI.key(), "true"))
                            ? Casts.tryCast(value, to, settings)
                            : Literal.nullOf(to),
                    value);
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
