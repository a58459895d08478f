package dev.firesteel.function.time;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.type.DataType;
import java.math.BigDecimal;

/// Dates, times and intervals that do not exist, and units and zones that are not known.
public final class TimeErrors {
    private static final String ANSI = "\"spark.sql.ansi.enabled\"";
    private static final ErrorClass UNKNOWN_ZONE = new ErrorClass(
            "INVALID_TIMEZONE",
            "22009",
            Kind.DATE_TIME,
            "{timeZone} is no time zone. Give a region such as America/Chicago or an offset such as +01:00.");
    private static final ErrorClass OUT_OF_BOUNDS = new ErrorClass(
            "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
            "22023",
            Kind.DATE_TIME,
            "{rangeMessage}. Turn off {ansiConfig} to get NULL for such rows.");
    private static final ErrorClass LEAP_FRACTION = new ErrorClass(
            "INVALID_FRACTION_OF_SECOND",
            "22023",
            Kind.DATE_TIME,
            "Seconds go up to exactly 60, not {secAndMicros}. Call try_make_timestamp to get NULL for such rows.");
    private static final ErrorClass UNKNOWN_DAY =
            new ErrorClass("ILLEGAL_DAY_OF_WEEK", "22009", Kind.ILLEGAL_ARGUMENT, "'{string}' is no day of the week.");
    private static final ErrorClass UNKNOWN_FIELD = new ErrorClass(
            "INVALID_EXTRACT_FIELD", "42601", Kind.ANALYSIS, "A value of type {expr} has no field {field}.");
    private static final ErrorClass UNKNOWN_UNIT = new ErrorClass(
            "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
            "22023",
            Kind.ILLEGAL_ARGUMENT,
            "{functionName} takes a unit from MICROSECOND to YEAR, not {invalidValue}.");
    private static final ErrorClass OVERFLOW = new ErrorClass(
            "DATETIME_OVERFLOW", "22008", Kind.ARITHMETIC, "The timestamp is out of range after {operation}.");
    private static final ErrorClass TIME_ON_DATE = new ErrorClass(
            "INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION",
            "22006",
            Kind.ILLEGAL_ARGUMENT,
            "Only whole days can be added to a date. Cast it to TIMESTAMP first.");
    private static final ErrorClass INTERVAL_BY_ZERO = new ErrorClass(
            "INTERVAL_DIVIDED_BY_ZERO",
            "22012",
            Kind.ARITHMETIC,
            "A row divides an interval by 0. Call try_divide to get NULL for such rows.");
    private static final ErrorClass INTERVAL_OVERFLOW = new ErrorClass(
            "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "22015", Kind.ARITHMETIC, "The interval is too long.");
    private static final ErrorClass INTERVAL_OVERFLOW_IN = new ErrorClass(
            "INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION",
            "22015",
            Kind.ARITHMETIC,
            "The interval is too long. Call {functionName} to get NULL for such rows.");

    private TimeErrors() {}

    static QueryException unknownZone(String name) {
        return UNKNOWN_ZONE.with("timeZone", name);
    }

    static QueryException outOfBounds(String problem) {
        return OUT_OF_BOUNDS.with("rangeMessage", problem, "ansiConfig", ANSI);
    }

    static QueryException leapFraction(long micros) {
        return LEAP_FRACTION.with("secAndMicros", BigDecimal.valueOf(micros, 6));
    }

    static QueryException unknownDay(String name) {
        return UNKNOWN_DAY.with("string", name);
    }

    static QueryException unknownField(String field, DataType type) {
        return UNKNOWN_FIELD.with("field", "`" + field + "`", "expr", '"' + type.sql() + '"');
    }

    static QueryException unknownUnit(String function, String unit) {
        return UNKNOWN_UNIT.with(
                "parameter", "`unit`", "functionName", "`" + function + "`", "invalidValue", "'" + unit + "'");
    }

    static QueryException overflow(String operation) {
        return OVERFLOW.with("operation", operation);
    }

    static QueryException timeOnDate() {
        return TIME_ON_DATE.with();
    }

    static QueryException intervalByZero() {
        return INTERVAL_BY_ZERO.with();
    }

    public static QueryException intervalOverflow() {
        return INTERVAL_OVERFLOW.with();
    }

    public static QueryException intervalOverflow(String tryFunction) {
        return INTERVAL_OVERFLOW_IN.with("functionName", "`" + tryFunction + "`");
    }
}
