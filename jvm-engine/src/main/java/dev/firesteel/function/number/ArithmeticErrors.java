package dev.firesteel.function.number;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;

/// Results that do not exist or do not fit.
public final class ArithmeticErrors {
    private static final String ANSI = "\"spark.sql.ansi.enabled\"";
    private static final ErrorClass DIVIDE_BY_ZERO = new ErrorClass(
            "DIVIDE_BY_ZERO",
            "22012",
            Kind.ARITHMETIC,
            "A row has 0 as its divisor. Call try_divide to get NULL for such rows, or turn off {config}.");
    private static final ErrorClass REMAINDER_BY_ZERO = new ErrorClass(
            "REMAINDER_BY_ZERO",
            "22012",
            Kind.ARITHMETIC,
            "A row has 0 as its divisor. Call try_mod to get NULL for such rows, or turn off {config}.");
    private static final ErrorClass OVERFLOW = new ErrorClass(
            "ARITHMETIC_OVERFLOW",
            "22003",
            Kind.ARITHMETIC,
            "The result of {message} does not fit its type.{alternative}");
    private static final ErrorClass SMALL_OVERFLOW = new ErrorClass(
            "BINARY_ARITHMETIC_OVERFLOW",
            "22003",
            Kind.ARITHMETIC,
            "The result of {value1} {symbol} {value2} does not fit its type. Call {functionName} to get NULL for such rows.");
    private static final ErrorClass OUT_OF_RANGE = new ErrorClass(
            "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
            "22003",
            Kind.ARITHMETIC,
            "{value} has too many digits for DECIMAL({precision},{scale}). Use a wider type, or a try_ function to get NULL for such rows.");

    private ArithmeticErrors() {}

    static QueryException divideByZero() {
        return DIVIDE_BY_ZERO.with("config", ANSI);
    }

    static QueryException remainderByZero() {
        return REMAINDER_BY_ZERO.with("config", ANSI);
    }

    /// @param operation such as `abs(-128)`
    public static QueryException overflow(String operation) {
        return OVERFLOW.with("message", operation, "alternative", "", "config", ANSI);
    }

    static QueryException overflow(long left, String symbol, long right, String tryFunction, Width width) {
        if (width.bits() < Integer.SIZE) {
            return SMALL_OVERFLOW.with("value1", left, "symbol", symbol, "value2", right, "functionName", tryFunction);
        }
        return OVERFLOW.with(
                "message",
                left + " " + symbol + " " + right,
                "alternative",
                " Call " + tryFunction + " to get NULL for such rows.",
                "config",
                ANSI);
    }

    static QueryException decimalOutOfRange(BigDecimal value, DecimalType type) {
        return OUT_OF_RANGE.with(
                "value", value.toPlainString(), "precision", type.precision(), "scale", type.scale(), "config", ANSI);
    }
}
