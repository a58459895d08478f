package dev.firesteel.function.document;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Options;
import dev.firesteel.config.Settings;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.StructBuilder;
import dev.firesteel.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.jspecify.annotations.Nullable;

/// Makes variants, which are held as Parquet holds them: a struct of a value and its metadata.
public final class Variants {
    private static final ErrorClass MALFORMED = new ErrorClass(
            "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "{badRecord} is not JSON: {reason}. Call try_parse_json to get NULL for such rows.");
    private static final ErrorClass DUPLICATE_KEY = new ErrorClass(
            "VARIANT_DUPLICATE_KEY", "22023", ErrorClass.Kind.RUNTIME, "An object has the key `{key}` twice.");

    private Variants() {}

    @Binder(name = {"parse_json", "try_parse_json"})
    static Expression parse(Invocation call) {
        boolean strict = call.arity(1).name().equals("parse_json");
        return call.kernel(
                new FromJson(strict),
                Atomic.VARIANT,
                !strict || call.argument(0).nullable(),
                List.of(call.argument(0, Atomic.STRING)));
    }

    @Binder(name = "to_variant_object")
    static Expression toObject(Invocation call) {
        DataType type = call.arity(1).type(0);
        if (!type.isNested()
                || type.contains(part -> (part instanceof MapType map && map.keyType() != Atomic.STRING)
                        || part.isAnsiInterval()
                        || part == Atomic.CALENDAR_INTERVAL))
            throw call.mismatch("CAST_WITHOUT_SUGGESTION", "it takes a struct, an array or a map with string keys");
        return of(call, call.argument(0));
    }

    /// A cast to VARIANT.
    public static Call of(Invocation call, Expression value) {
        return call.kernel(FromValue.INSTANCE, Atomic.VARIANT, value.nullable(), List.of(value));
    }

    /// Null for a null row.
    static @Nullable Variant get(Vector variants, int row) {
        if (variants.isNull(row)) return null;
        Vector[] parts = variants.asStructs().fields();
        return new Variant(parts[0].asBytes().getBytes(row), parts[1].asBytes().getBytes(row));
    }

    static Vector vector(int rows, IntFunction<@Nullable Variant> each) {
        StructBuilder out = new StructBuilder(Atomic.VARIANT.fieldTypes(), rows);
        for (int row = 0; row < rows; row++) {
            if (each.apply(row) instanceof Variant variant) {
                ((BytesBuilder) out.field(0)).append(bytes(variant.getValueBuffer()));
                ((BytesBuilder) out.field(1)).append(bytes(variant.getMetadataBuffer()));
                out.endRow();
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }

    static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    private static void appendInteger(long value, VariantBuilder out) {
        if (value == (byte) value) out.appendByte((byte) value);
        else if (value == (short) value) out.appendShort((short) value);
        else if (value == (int) value) out.appendInt((int) value);
        else out.appendLong(value);
    }

    private record FromJson(boolean canFail) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            BytesVector text = arguments[0].asBytes();
            JsonTape tape = new JsonTape(new Options(
                    Map.of("allowSingleQuotes", "false", "allowNonNumericNumbers", "false"), Settings.DEFAULTS));
            return vector(rows, row -> {
                if (text.isNull(row)) return null;
                tape.reset(text.bytes());
                int root = tape.parse(text.starts()[row], text.ends()[row]);
                try {
                    if (root < 0)
                        throw MALFORMED.with(
                                "badRecord",
                                Faults.shown(text.bytes(), text.starts()[row], text.ends()[row]),
                                "reason",
                                tape.fault());
                    VariantBuilder out = new VariantBuilder();
                    append(tape, root, out);
                    return out.build();
                } catch (QueryException malformed) {
                    if (canFail) throw malformed;
                    return null;
                }
            });
        }

        private static void append(JsonTape tape, int node, VariantBuilder out) {
            switch (tape.kinds[node]) {
                case JsonTape.NULL -> out.appendNull();
                case JsonTape.BOOLEAN -> out.appendBoolean(tape.bytes[tape.starts[node]] == 't');
                case JsonTape.STRING, JsonTape.ESCAPED -> out.appendString(tape.string(node));
                case JsonTape.ARRAY -> {
                    VariantBuilder items = out.startArray();
                    for (int child = node + 1; child < tape.after[node]; child = tape.after[child])
                        append(tape, child, items);
                    out.endArray();
                }
                case JsonTape.OBJECT -> {
                    VariantObjectBuilder members = out.startObject();
                    Set<String> seen = new HashSet<>();
                    for (int key = node + 1; key < tape.after[node]; key = tape.after[key + 1]) {
                        String name = tape.string(key);
                        if (!seen.add(name)) throw DUPLICATE_KEY.with("key", name);
                        members.appendKey(name);
                        append(tape, key + 1, members);
                    }
                    out.endObject();
                }
                default -> {
                    String digits = tape.string(node);
                    DataType type =
                            digits.contains("e") || digits.contains("E") ? Atomic.DOUBLE : TextShape.exact(digits);
                    if (type == Atomic.LONG) appendInteger(Long.parseLong(digits), out);
                    else if (type == Atomic.DOUBLE) out.appendDouble(Double.parseDouble(digits));
                    else out.appendDecimal(new BigDecimal(digits));
                }
            }
        }
    }

    private enum FromValue implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return vector(rows, row -> {
                if (arguments[0].isNull(row)) return null;
                VariantBuilder out = new VariantBuilder();
                append(arguments[0], call.argument(0).type(), row, out);
                return out.build();
            });
        }

        private static void append(Vector values, DataType type, int row, VariantBuilder out) {
            switch (values.isNull(row) ? Atomic.NULL : type) {
                case Atomic.NULL -> out.appendNull();
                case Atomic.BOOLEAN -> out.appendBoolean(values.asWords().isTrue(row));
                case Atomic.FLOAT -> out.appendFloat((float) values.asWords().getDouble(row));
                case Atomic.DOUBLE -> out.appendDouble(values.asWords().getDouble(row));
                case Atomic.DATE -> out.appendDate((int) values.asWords().get(row));
                case Atomic.TIMESTAMP -> out.appendTimestampTz(values.asWords().get(row));
                case Atomic.TIMESTAMP_NTZ ->
                    out.appendTimestampNtz(values.asWords().get(row));
                case Atomic.STRING -> out.appendString(values.asBytes().getString(row));
                case Atomic.BINARY ->
                    out.appendBinary(ByteBuffer.wrap(values.asBytes().getBytes(row)));
                case Atomic.VARIANT -> copy(requireNonNull(get(values, row)), out);
                case DecimalType decimal -> out.appendDecimal(values.asWords().getDecimal(row, decimal.scale()));
                case ArrayType array -> {
                    VariantBuilder items = out.startArray();
                    for (int at = values.asArrays().starts()[row];
                            at < values.asArrays().ends()[row];
                            at++) append(values.asArrays().elements(), array.elementType(), at, items);
                    out.endArray();
                }
                case MapType map -> {
                    VariantObjectBuilder members = out.startObject();
                    Vector[] entries = values.asArrays().elements().asStructs().fields();
                    for (int at = values.asArrays().starts()[row];
                            at < values.asArrays().ends()[row];
                            at++) {
                        members.appendKey(entries[0].asBytes().getString(at));
                        append(entries[1], map.valueType(), at, members);
                    }
                    out.endObject();
                }
                case StructType(List<StructField> fields) -> {
                    VariantObjectBuilder members = out.startObject();
                    for (int field = 0; field < fields.size(); field++) {
                        members.appendKey(fields.get(field).name());
                        append(
                                values.asStructs().fields()[field],
                                fields.get(field).type(),
                                row,
                                members);
                    }
                    out.endObject();
                }
                default -> appendInteger(values.asWords().get(row), out);
            }
        }

        /// Keys are numbered by the metadata of the variant that they are in, so containers are built anew.
        private static void copy(Variant value, VariantBuilder out) {
            if (value.getType() == Variant.Type.ARRAY) {
                VariantBuilder items = out.startArray();
                for (Variant item : VariantParts.elements(value)) copy(item, items);
                out.endArray();
            } else if (value.getType() == Variant.Type.OBJECT) {
                VariantObjectBuilder members = out.startObject();
                VariantParts.members(value).forEach((name, member) -> {
                    members.appendKey(name);
                    copy(member, members);
                });
                out.endObject();
            } else {
                Literal scalar = VariantParts.scalar(value);
                append(ConstantVector.of(scalar.type(), scalar.value(), 1), scalar.type(), 0, out);
            }
        }
    }
}
