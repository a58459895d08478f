package dev.firesteel.function.regex;

import dev.firesteel.error.ErrorClass;

/// What a pattern, a group number or a replacement can do wrong.
final class RegexErrors {
    static final ErrorClass PATTERN = new ErrorClass(
            "INVALID_PARAMETER_VALUE.PATTERN",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "{functionName} cannot read the regular expression {value}: {reason}.");
    static final ErrorClass GROUP = new ErrorClass(
            "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "{functionName} was asked for group {groupIndex}, but the pattern has groups 0 to {groupCount}.");
    static final ErrorClass REPLACEMENT = new ErrorClass(
            "INVALID_REGEXP_REPLACE",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "In the replacement \"{replacement}\" for \"{pattern}\", each $ must name a group and each backslash must"
                    + " come before another character. Put a backslash before a $ or a backslash that is plain text.");
    static final ErrorClass POSITION = new ErrorClass(
            "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE",
            "42K09",
            ErrorClass.Kind.ANALYSIS,
            "The {exprName} of `regexp_replace` counts from 1, so it cannot be {currentValue}.");

    private RegexErrors() {}
}
