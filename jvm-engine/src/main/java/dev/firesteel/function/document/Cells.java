package dev.firesteel.function.document;

import dev.firesteel.config.Format;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// How single values are spelled in JSON and CSV.
///
/// @param keepsMicros whether timestamps are written with six decimals where three would lose some
public record Cells(Options options, boolean keepsMicros) {
    private static final Attribute TEXT = new Attribute(-1, "text", Atomic.STRING, true, StructField.NO_METADATA);
    private static final String SECONDS = "yyyy-MM-dd'T'HH:mm:ss";

    /// Gives spans of text a type. One that does not fit is null.
    UnaryOperator<Vector> parser(DataType type, boolean base64) {
        options.requireDefault("locale", "en-US");
        String pattern = pattern(type);
        Expression value;
        if (type == Atomic.NULL) value = Literal.nullOf(type);
        else if (type == Atomic.VARIANT) value = call("try_parse_json", TEXT);
        else if (type == Atomic.BINARY && base64) value = call("try_to_binary", TEXT, Literal.of("base64"));
        else if (pattern != null)
            value = call(
                    type == Atomic.DATE
                            ? "to_date"
                            : type == Atomic.TIMESTAMP ? "to_timestamp_ltz" : "to_timestamp_ntz",
                    TEXT,
                    Literal.of(pattern));
        else value = Casts.tryCast(TEXT, type, options.zoned());
        Map<String, Double> specials = Map.of(
                "nanValue",
                Double.NaN,
                "positiveInf",
                Double.POSITIVE_INFINITY,
                "negativeInf",
                Double.NEGATIVE_INFINITY);
        for (Map.Entry<String, Double> special : specials.entrySet()) {
            if (!type.isFloating() || !options.has(special.getKey())) continue;
            value = Case.of(
                    call("=", TEXT, Literal.of(options.text(special.getKey(), ""))),
                    new Literal(special.getValue(), type),
                    value);
        }
        return applying(value, TEXT);
    }

    /// Spells values of a type.
    UnaryOperator<Vector> printer(DataType type, boolean base64) {
        Attribute value = new Attribute(-1, "value", type, true, StructField.NO_METADATA);
        String pattern = pattern(type);
        if (pattern != null) return applying(call("date_format", value, Literal.of(pattern)), value);
        if (type == Atomic.TIMESTAMP || type == Atomic.TIMESTAMP_NTZ) return applying(isoTime(value), value);
        if (type == Atomic.BINARY && base64)
            return applying(call("replace", call("base64", value), Literal.of("\r\n")), value);
        return applying(
                type == Atomic.BINARY
                        ? Casts.display(value, options.zoned())
                        : Casts.coerce(value, Atomic.STRING, options.zoned()),
                value);
    }

    /// The pattern that the user gave for a type, or null.
    @Nullable
    String pattern(DataType type) {
        if (!type.isDateTime()) return null;
        return options.find(
                        type == Atomic.DATE
                                ? "dateFormat"
                                : type == Atomic.TIMESTAMP ? "timestampFormat" : "timestampNTZFormat",
                        Format.TEXT)
                .orElse(null);
    }

    private Expression isoTime(Attribute value) {
        Expression text = call("date_format", value, Literal.of(SECONDS + ".SSS"));
        if (keepsMicros) {
            Expression exact = call("date_format", value, Literal.of(SECONDS + ".SSSSSS"));
            text = Case.of(
                    call(
                            "=",
                            call(
                                    "%",
                                    Casts.coerce(call("unix_micros", value), Atomic.LONG, options.settings()),
                                    Literal.of(1000L)),
                            Literal.of(0L)),
                    text,
                    exact);
        }
        if (value.type() == Atomic.TIMESTAMP_NTZ) return text;
        boolean utc = options.zone().normalized().equals(ZoneOffset.UTC);
        return call("concat", text, utc ? Literal.of("Z") : call("date_format", value, Literal.of("XXXXX")));
    }

    private Expression call(String function, Expression... arguments) {
        return FunctionRegistry.call(options.zoned().with(Keys.ANSI.key(), "false"), function, arguments);
    }

    static UnaryOperator<Vector> applying(Expression formula, Attribute input) {
        Evaluator evaluator = Evaluator.of(formula, List.of(input), 0);
        return values -> evaluator.evaluate(new Batch(new Vector[] {values}, values.size()));
    }
}
