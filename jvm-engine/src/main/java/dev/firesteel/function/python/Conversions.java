package dev.firesteel.function.python;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.cast.NumberParser;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.python.Value.Kind;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// `int`, `float`, `str`, format specifications, and the conversion of a result to the declared type.
record Conversions(Logic logic) {
    private static final Pattern FIXED = Pattern.compile("\\.(\\d{1,2})f");
    private static final Pattern PADDED = Pattern.compile("(?:0(\\d{1,2}))?d");

    /// @param specification what follows the colon in an f-string
    Value apply(String operation, Value value, @Nullable String specification) {
        if (operation.equals("str"))
            return logic.choose(
                    Value.sure(Kind.BOOL, value.none()),
                    Value.constant("None"),
                    text(new Value(value.kind(), value.expression(), Literal.FALSE, value.mayBail())));
        if (value.kind() == Kind.NONE) return Value.BAIL;
        if (value.kind() == Kind.STR && specification == null)
            return logic.apply("$py_parse_" + operation, operation.equals("int") ? Kind.INT : Kind.FLOAT, value);
        if (!value.kind().isNumber()) throw new Declined("`" + operation + "` of this type");
        Numbers numbers = new Numbers(logic);
        if (operation.equals("int")) return numbers.toWhole("trunc", value);
        if (specification == null)
            return Value.from(Kind.FLOAT, numbers.asFloat(value).expression(), false, value);
        Matcher fixed = FIXED.matcher(specification);
        if (fixed.matches())
            return logic.apply(
                    "$py_fixed", Kind.STR, numbers.asFloat(value), Value.constant(Long.valueOf(fixed.group(1))));
        Matcher padded = PADDED.matcher(specification);
        if (!padded.matches() || value.kind() != Kind.INT) throw new Declined("the format `" + specification + "`");
        return logic.apply(
                "$py_zfill",
                Kind.STR,
                text(value),
                Value.constant(padded.group(1) == null ? 0 : Long.parseLong(padded.group(1))));
    }

    private Value text(Value value) {
        return switch (value.kind()) {
            case NONE -> Value.BAIL;
            case STR -> value;
            case INT, DATE -> Value.from(Kind.STR, logic.cast(value.expression(), Atomic.STRING), false, value);
            case BOOL -> logic.choose(value, Value.constant("True"), Value.constant("False"));
            case FLOAT -> logic.apply("$py_repr", Kind.STR, value);
            case NUMBER, DATETIME -> throw new Declined("`str` of a datetime, or of what may be an int or a float");
        };
    }

    /// Only the conversions that a worker is sure to make in the same way. Other rows go there.
    Value result(Value value, DataType declared) {
        Kind kind = value.kind();
        if (kind == Kind.NONE || (kind.type == declared && kind != Kind.NUMBER)) return value;
        if (declared == Atomic.DOUBLE && (kind == Kind.INT || kind == Kind.NUMBER)) {
            Value exact = logic.asExactDouble(value);
            return exact.with(Kind.FLOAT, exact.expression(), false);
        }
        if (kind == Kind.INT && declared == Atomic.STRING)
            return value.with(Kind.STR, logic.cast(value.expression(), declared), false);
        if (kind == Kind.FLOAT && declared == Atomic.FLOAT)
            return value.with(kind, logic.method("$py_narrow", declared, value.expression()), true);
        if (kind != Kind.INT || !declared.isIntegral())
            return new Value(Kind.NONE, Literal.nullOf(Atomic.NULL), value.none(), true);
        Expression narrowed =
                Casts.tryCast(value.expression(), declared, logic.site().settings());
        boolean widened = value.expression() instanceof Call cast
                && cast.is("cast")
                && Coercion.isLossless(cast.argument(0).type(), declared);
        return value.with(
                kind,
                narrowed,
                !widened
                        && !(Evaluator.isConstant(narrowed)
                                && Evaluator.fold(narrowed).value() != null));
    }

    @Scalar(name = "$py_narrow", nullable = true)
    static double narrow(double value, Result result) {
        return Math.abs(value) <= Float.MAX_VALUE && (value == 0 || Math.abs(value) >= Float.MIN_NORMAL)
                ? (float) value
                : result.setNull();
    }

    @Scalar(name = "$py_parse_int", nullable = true)
    static long parseInteger(Text text, NumberParser parser, Result result) {
        return isPlain(text, "+-") && parser.readInteger(text.bytes(), text.start(), text.end(), false)
                ? parser.integer()
                : result.setNull();
    }

    @Scalar(name = "$py_parse_float", nullable = true)
    static double parseFloat(Text text, NumberParser parser, Result result) {
        return isPlain(text, "+-.eE") && parser.readDouble(text.bytes(), text.start(), text.end())
                ? parser.floating()
                : result.setNull();
    }

    /// Whether it has only digits and these signs, where Python's spelling of numbers and the engine's agree.
    private static boolean isPlain(Text text, String signs) {
        for (int at = text.start(); at < text.end(); at++) {
            byte character = text.bytes()[at];
            if ((character < '0' || character > '9') && signs.indexOf(character) < 0) return false;
        }
        return text.length() < 100;
    }

    /// Java and Python both write the shortest digits. They differ in where they turn to an exponent.
    @Scalar(name = "$py_repr", nullable = true)
    static @Nullable String representation(double value) {
        double size = Math.abs(value);
        if (value == 0 || (size >= 1e-3 && size < 1e7)) return Double.toString(value);
        if (!(size >= 1e-4 && size < 1e15)) return null;
        String plain = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        return plain.contains(".") ? plain : plain + ".0";
    }

    @Scalar(name = "$py_fixed", nullable = true)
    static @Nullable String fixed(double value, int digits) {
        if (!Double.isFinite(value)) return null;
        return (Math.copySign(1, value) < 0 ? "-" : "")
                + new BigDecimal(Math.abs(value))
                        .setScale(digits, RoundingMode.HALF_EVEN)
                        .toPlainString();
    }
}
