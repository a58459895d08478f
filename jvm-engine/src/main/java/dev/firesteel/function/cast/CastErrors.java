package dev.firesteel.function.cast;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;

/// Casts that are refused, and values that cannot be cast.
public final class CastErrors {
    private static final ErrorClass REFUSED = new ErrorClass(
            "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
            "42K09",
            Kind.ANALYSIS,
            "There is no cast from {srcType} to {targetType}.");
    private static final ErrorClass NEEDS_LEGACY = new ErrorClass(
            "DATATYPE_MISMATCH.CAST_WITH_CONF_SUGGESTION",
            "42K09",
            Kind.ANALYSIS,
            "There is no cast from {srcType} to {targetType} unless \"spark.sql.ansi.enabled\" is off.");
    private static final ErrorClass NEEDS_FUNCTION = new ErrorClass(
            "DATATYPE_MISMATCH.CAST_WITH_FUNC_SUGGESTION",
            "42K09",
            Kind.ANALYSIS,
            "There is no cast from {srcType} to {targetType}. Call {functionNames} instead.");
    private static final ErrorClass CANNOT_STORE = new ErrorClass(
            "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
            "KD000",
            Kind.ANALYSIS,
            "Column {colName} holds {targetType}, and a {srcType} is not converted to that unless you cast it.");
    private static final ErrorClass OVERFLOW_IN_COLUMN = new ErrorClass(
            "CAST_OVERFLOW_IN_TABLE_INSERT",
            "22003",
            Kind.ARITHMETIC,
            "A {sourceType} value does not fit column {columnName}, which holds {targetType}. Use try_cast to write NULL instead.");
    private static final String MALFORMED =
            "{expression} ({sourceType}) is not a valid {targetType}. Use try_cast to get NULL for such values.";
    private static final ErrorClass BAD_NUMBER =
            new ErrorClass("CAST_INVALID_INPUT", "22018", Kind.NUMBER_FORMAT, MALFORMED);
    private static final ErrorClass BAD_TIME = new ErrorClass("CAST_INVALID_INPUT", "22018", Kind.DATE_TIME, MALFORMED);
    private static final ErrorClass BAD_VALUE = new ErrorClass("CAST_INVALID_INPUT", "22018", Kind.RUNTIME, MALFORMED);
    private static final ErrorClass OVERFLOW = new ErrorClass(
            "CAST_OVERFLOW",
            "22003",
            Kind.ARITHMETIC,
            "{value} ({sourceType}) is out of the range of {targetType}. Use try_cast to get NULL for such values.");
    private static final ErrorClass TOO_MANY_DIGITS = new ErrorClass(
            "NUMERIC_OUT_OF_SUPPORTED_RANGE",
            "22003",
            Kind.ARITHMETIC,
            "{value} has more than the 38 digits that a decimal can hold.");

    private CastErrors() {}

    static QueryException refused(DataType from, DataType to, boolean allowedWithoutAnsi) {
        String function = from.isNumeric() && to == Atomic.DATE
                ? "date_from_unix_date"
                : from == Atomic.DATE && to.isNumeric() ? "unix_date" : null;
        if (function != null)
            return NEEDS_FUNCTION.with(
                    "srcType", quoted(from), "targetType", quoted(to), "functionNames", "`" + function + "`");
        return (allowedWithoutAnsi ? NEEDS_LEGACY : REFUSED).with("srcType", quoted(from), "targetType", quoted(to));
    }

    static QueryException cannotStore(DataType from, DataType to, String column) {
        return CANNOT_STORE.with("colName", "`" + column + "`", "srcType", quoted(from), "targetType", quoted(to));
    }

    static QueryException overflowInColumn(DataType from, DataType to, String column) {
        return OVERFLOW_IN_COLUMN.with(
                "sourceType", quoted(from), "targetType", quoted(to), "columnName", "`" + column + "`");
    }

    public static QueryException malformed(Text text, DataType to) {
        return malformed("'" + text + "'", Atomic.STRING, to);
    }

    static QueryException malformed(Object value, DataType from, DataType to) {
        ErrorClass error = to.isNumeric() ? BAD_NUMBER : to.isDateTime() ? BAD_TIME : BAD_VALUE;
        return error.with("expression", value, "sourceType", quoted(from), "targetType", quoted(to));
    }

    public static QueryException overflow(Object value, DataType from, DataType to) {
        return OVERFLOW.with("value", value, "sourceType", quoted(from), "targetType", quoted(to));
    }

    static QueryException tooManyDigits(Text text) {
        return TOO_MANY_DIGITS.with("value", text);
    }

    private static String quoted(DataType type) {
        return '"' + type.sql() + '"';
    }
}
