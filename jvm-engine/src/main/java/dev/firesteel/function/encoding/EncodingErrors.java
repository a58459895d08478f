package dev.firesteel.function.encoding;

import dev.firesteel.error.ErrorClass;

/// Bytes and names that cannot be converted.
final class EncodingErrors {
    static final ErrorClass UNKNOWN_CHARSET = new ErrorClass(
            "INVALID_PARAMETER_VALUE.CHARSET",
            "22023",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "{functionName} takes one of {charsets}, not {charset}. Set \"spark.sql.legacy.javaCharsets\" for others.");
    static final ErrorClass MALFORMED = new ErrorClass(
            "MALFORMED_CHARACTER_CODING",
            "22000",
            ErrorClass.Kind.RUNTIME,
            "{function} met a value that does not fit {charset}. Set \"spark.sql.legacy.codingErrorAction\" to have"
                    + " such characters replaced.");
    static final ErrorClass NOT_UTF8 = new ErrorClass(
            "INVALID_UTF8_STRING",
            "22029",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "The bytes {str} are not UTF-8. Call try_validate_utf8 to get NULL for such rows.");
    static final ErrorClass NOT_IN_FORMAT = new ErrorClass(
            "CONVERSION_INVALID_INPUT",
            "22018",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "{str} is not valid {fmt}. Call try_to_binary to get NULL for such rows.");
    static final ErrorClass UNKNOWN_FORMAT = new ErrorClass(
            "DATATYPE_MISMATCH.INVALID_ARG_VALUE",
            "42K09",
            ErrorClass.Kind.ANALYSIS,
            "The format of `to_binary` must be 'hex', 'utf-8', 'utf8' or 'base64', not {inputValue}.");

    private EncodingErrors() {}
}
