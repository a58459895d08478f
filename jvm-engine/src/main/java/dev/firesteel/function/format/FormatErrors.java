package dev.firesteel.function.format;

import dev.firesteel.error.ErrorClass;

/// Formats that are wrong, and values that do not suit them.
final class FormatErrors {
    static final ErrorClass EMPTY = picture("EMPTY", "it is empty");
    static final ErrorClass NO_DIGIT = picture("WRONG_NUM_DIGIT", "it needs a 0 or a 9");
    static final ErrorClass LATE_CURRENCY = picture("CUR_MUST_BEFORE_DIGIT", "$ must come before the digits");
    static final ErrorClass CURRENCY_AFTER_POINT = picture("CUR_MUST_BEFORE_DEC", "$ must come before the point");
    static final ErrorClass LOOSE_SEPARATOR = picture("CONT_THOUSANDS_SEPS", "a separator needs digits on both sides");
    static final ErrorClass SEPARATOR_AFTER_POINT =
            picture("THOUSANDS_SEPS_MUST_BEFORE_DEC", "a separator cannot come after the point");
    static final ErrorClass REPEATED = picture("WRONG_NUM_TOKEN", "{token} may stand only once");
    static final ErrorClass MISPLACED =
            picture("UNEXPECTED_TOKEN", "it must have the order [MI|S] [$] [0|9|G|,]... [.|D] [0|9]... [PR|MI|S]");
    static final ErrorClass TOO_MANY_DIGITS = new ErrorClass(
            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
            "22003",
            ErrorClass.Kind.ARITHMETIC,
            "The format has {precision} digits, but a decimal holds at most {maxPrecision}.");
    static final ErrorClass MISMATCH = new ErrorClass(
            "INVALID_FORMAT.MISMATCH_INPUT",
            "42601",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "'{input}' does not fit the format '{format}'. Call try_to_number to get NULL for such rows.");
    static final ErrorClass BINARY_FORMAT = new ErrorClass(
            "INVALID_PARAMETER_VALUE.BINARY_FORMAT",
            "22023",
            ErrorClass.Kind.ANALYSIS,
            "A binary value is written as 'base64', 'hex' or 'utf-8', not as '{invalidFormat}'.");
    static final ErrorClass VARYING_BINARY_FORMAT = new ErrorClass(
            "NON_FOLDABLE_ARGUMENT",
            "42K08",
            ErrorClass.Kind.ANALYSIS,
            "The format of a binary value must be a constant string.");
    static final ErrorClass ARGUMENT_ZERO = new ErrorClass(
            "INVALID_PARAMETER_VALUE.ZERO_INDEX",
            "22023",
            ErrorClass.Kind.ANALYSIS,
            "The arguments of {functionName} count from %1$, so there is no %0$.");
    static final ErrorClass UNUSABLE = new ErrorClass(
            "INVALID_FORMAT.UNUSABLE",
            "42601",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "The format '{format}' cannot be applied: {reason}.");

    private FormatErrors() {}

    private static ErrorClass picture(String name, String reason) {
        return new ErrorClass(
                "INVALID_FORMAT." + name,
                "42601",
                ErrorClass.Kind.ANALYSIS,
                "'{format}' is no number format: " + reason + ".");
    }
}
