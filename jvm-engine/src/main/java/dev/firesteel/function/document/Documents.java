package dev.firesteel.function.document;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Options;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.nested.Extraction;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import dev.firesteel.type.TypeParser;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.StructVector;
import dev.firesteel.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/// `from_json`, `to_json`, `schema_of_json`, and their twins for CSV.
final class Documents {
    private static final ErrorClass NO_LITERAL = ErrorClass.analysis(
            "INVALID_SCHEMA.NON_STRING_LITERAL", "42K07", "The schema of {name} must be a constant string.");
    private static final ErrorClass NO_STRUCT = ErrorClass.analysis(
            "INVALID_SCHEMA.NON_STRUCT_TYPE", "42K07", "The schema of from_csv must list fields, not be {dataType}.");
    private static final ErrorClass NO_MAP = ErrorClass.analysis(
            "INVALID_OPTIONS.NON_MAP_FUNCTION", "42K06", "The options of {name} must be a constant map.");
    private static final ErrorClass NO_STRINGS = ErrorClass.analysis(
            "INVALID_OPTIONS.NON_STRING_TYPE",
            "42K06",
            "The names and values of the options of {name} must be strings.");
    private static final ErrorClass CANNOT_DROP = ErrorClass.analysis(
            "PARSE_MODE_UNSUPPORTED", "42601", "{funcName} cannot drop rows. Use the mode PERMISSIVE or FAILFAST.");

    private Documents() {}

    @Binder(name = {"from_json", "from_csv"})
    static Expression read(Invocation call) {
        Options options = options(call.arity(2, 3), 2);
        if (!Evaluator.isConstant(call.argument(1))
                || !(Evaluator.fold(call.argument(1)).value() instanceof String schema))
            throw NO_LITERAL.with("name", call.name());
        DataType type = (schema.stripLeading().startsWith("{") || schema.startsWith("\"")
                        ? TypeJson.parse(schema)
                        : TypeParser.get().typeOrSchema(schema))
                .asNullable();
        if (isJson(call)) {
            if (!type.isNested() && type != Atomic.VARIANT)
                throw call.mismatch("INVALID_JSON_SCHEMA", "the schema must be a struct, an array or a map");
            if (type.contains(part -> part instanceof MapType map && map.keyType() != Atomic.STRING))
                throw call.mismatch("INVALID_JSON_MAP_KEY_TYPE", "the keys of a map must be strings");
        } else if (!(type instanceof StructType) || type.fieldTypes().stream().anyMatch(DataType::isNested)) {
            throw NO_STRUCT.with("dataType", type.sql());
        }
        Leniency leniency = Leniency.of(options, List.of(), false);
        if (leniency.mode() == Leniency.Mode.DROPMALFORMED) throw CANNOT_DROP.with("funcName", call.name());
        return call.kernel(
                new Reading(isJson(call), options, leniency),
                type,
                isJson(call) || call.argument(0).nullable(),
                List.of(call.argument(0, Atomic.STRING)));
    }

    @Binder(name = {"to_json", "to_csv"})
    static Expression write(Invocation call) {
        DataType type = call.arity(1, 2).type(0);
        if (isJson(call) && !type.isNested() && type != Atomic.VARIANT)
            throw call.mismatch("INVALID_JSON_SCHEMA", "it takes a struct, an array, a map or a variant");
        if (!isJson(call) && !(type instanceof StructType)) throw call.wrongType(0, "STRUCT");
        return call.kernel(new Writing(isJson(call), options(call, 1)), Atomic.STRING, true, List.of(call.argument(0)));
    }

    @Binder(name = {"schema_of_json", "schema_of_csv"})
    static Expression schemaOf(Invocation call) {
        Options options = options(call.arity(1, 2), 1);
        if (call.type(0) != Atomic.STRING && call.type(0) != Atomic.NULL) throw call.wrongType(0, "STRING");
        if (!(call.constant(0, Atomic.STRING).value() instanceof String text))
            throw call.mismatch("UNEXPECTED_NULL", "the text cannot be null");
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Literal.of((isJson(call) ? jsonType(call, bytes, options) : csvType(bytes, options)).sql());
    }

    private static DataType jsonType(Invocation call, byte[] text, Options options) {
        JsonTape tape = new JsonTape(options);
        tape.reset(text);
        if (tape.skipSpace(0, text.length) == text.length) return Atomic.STRING;
        int root = tape.parse(0, text.length);
        if (root < 0) throw call.mismatch("INVALID_JSON_SCHEMA", tape.fault());
        JsonShape shape = new JsonShape(options);
        shape.add(tape, root);
        DataType empty = new StructType(List.of());
        return Objects.requireNonNullElse(shape.type(), tape.isArray(root) ? new ArrayType(empty, true) : empty);
    }

    private static DataType csvType(byte[] text, Options options) {
        CsvTape tape = csvTape(options);
        tape.reset(text);
        tape.readWhole(0, text.length);
        TextShape shape = new TextShape(options);
        return new StructType(IntStream.range(0, tape.width(0))
                .mapToObj(at -> {
                    DataType type = shape.widen(Atomic.NULL, tape.column(at));
                    return new StructField("_c" + at, type == Atomic.NULL ? Atomic.STRING : type, true);
                })
                .toList());
    }

    private static CsvTape csvTape(Options options) {
        return new CsvTape(
                options.has("escape")
                        ? CsvSyntax.of(options)
                        : CsvSyntax.of(options).withBackslash(),
                options);
    }

    private static boolean isJson(Invocation call) {
        return call.name().endsWith("json");
    }

    private static Options options(Invocation call, int index) {
        Map<String, String> given = new HashMap<>();
        if (index < call.size()) {
            if (!(call.type(index) instanceof MapType map) || !Evaluator.isConstant(call.argument(index)))
                throw NO_MAP.with("name", call.name());
            if (map.keyType() != Atomic.STRING || map.valueType() != Atomic.STRING)
                throw NO_STRINGS.with("name", call.name());
            for (Object entry : (List<?>)
                    requireNonNull(Evaluator.fold(call.argument(index)).value())) {
                if (entry instanceof List<?> pair && pair.getLast() instanceof String value)
                    given.put((String) pair.getFirst(), value);
            }
        }
        return new Options(given, call.settings());
    }

    private record Writing(boolean json, Options options) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            DataType type = call.argument(0).type();
            Speller speller = json
                    ? new JsonSpellers(new Cells(options, false)).of(type)
                    : new CsvSpeller((StructType) type, options, false);
            return (arguments, rows) -> speller.spell(arguments[0], rows);
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return false;
        }
    }

    private record Reading(boolean json, Options options, Leniency leniency) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            return json ? json(call.type()) : csv((StructType) call.type());
        }

        private Instance json(DataType type) {
            JsonTape tape = new JsonTape(options);
            JsonColumn column = new JsonColumn("", type, new Cells(options, false));
            boolean ofStructs = type instanceof ArrayType(StructType _, boolean _);
            return (arguments, rows) -> {
                BytesVector text = arguments[0].asBytes();
                tape.reset(text.bytes());
                Faults faults = new Faults();
                int[] roots = new int[rows];
                long[] present = new long[Bits.wordsFor(rows)];
                for (int row = 0; row < rows; row++) {
                    int end = text.ends()[row];
                    boolean blank = text.isNull(row) || tape.skipSpace(text.starts()[row], end) == end;
                    roots[row] = blank ? JsonTape.NONE : tape.parse(text.starts()[row], end);
                    if (!blank) Bits.set(present, row);
                    if (!blank && roots[row] < 0) faults.add(row, tape::fault);
                    else if (!blank && ofStructs && tape.isObject(roots[row]))
                        roots[row] = tape.wrapInArray(roots[row]);
                }
                Vector values = column.read(tape, roots, Rows.range(0, rows), rows, faults);
                BytesVector corrupt = leniency.corruptRecords(text, faults);
                // Only a struct keeps what fits of a malformed value.
                if (!(type instanceof StructType struct))
                    return ofStructs || faults.isEmpty()
                            ? values
                            : Extraction.pick(
                                    values,
                                    type,
                                    IntStream.range(0, rows)
                                            .map(row -> faults.has(row) ? -1 : row)
                                            .toArray());
                Vector[] fields = values.asStructs().fields().clone();
                if (struct.names().contains(leniency.corruptColumn()))
                    fields[struct.names().indexOf(leniency.corruptColumn())] = corrupt;
                return new StructVector(fields, rows, present);
            };
        }

        private Instance csv(StructType type) {
            CsvTape tape = csvTape(options);
            List<CsvColumn> columns = type.fields().stream()
                    .filter(field -> !field.name().equals(leniency.corruptColumn()))
                    .map(field -> new CsvColumn(field, new Cells(options, false)))
                    .toList();
            return (arguments, rows) -> {
                BytesVector text = arguments[0].asBytes();
                tape.reset(text.bytes());
                for (int row = 0; row < rows; row++) {
                    tape.readWhole(text.starts()[row], text.isNull(row) ? text.starts()[row] : text.ends()[row]);
                    int width = tape.width(row);
                    if (width != columns.size() && !text.isNull(row))
                        tape.faults().add(row, () -> "there are " + width + " fields, not " + columns.size());
                }
                List<Vector> fields = new ArrayList<>();
                for (CsvColumn column : columns) fields.add(column.read(tape, fields.size()));
                BytesVector corrupt = leniency.corruptRecords(text, tape.faults());
                if (fields.size() < type.fields().size())
                    fields.add(type.names().indexOf(leniency.corruptColumn()), corrupt);
                return new StructVector(fields.toArray(Vector[]::new), rows, text.validity());
            };
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return leniency.mode() == Leniency.Mode.FAILFAST;
        }
    }
}
