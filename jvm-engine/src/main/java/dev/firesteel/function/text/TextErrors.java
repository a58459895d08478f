package dev.firesteel.function.text;

import dev.firesteel.error.ErrorClass;

/// Arguments that the string functions refuse.
final class TextErrors {
    static final ErrorClass PART_ZERO = new ErrorClass(
            "INVALID_INDEX_OF_ZERO",
            "22003",
            ErrorClass.Kind.RUNTIME,
            "There is no part 0. The first part is 1, and the last is -1.");
    static final ErrorClass NO_SUCH_CHOICE = new ErrorClass(
            "INVALID_ARRAY_INDEX",
            "22003",
            ErrorClass.Kind.ARRAY_INDEX,
            "`elt` has choices 1 to {arraySize}, but was asked for {indexValue}.");
    static final ErrorClass MIXED_TYPES = new ErrorClass(
            "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
            "42K09",
            ErrorClass.Kind.ANALYSIS,
            "{functionName} needs two strings or two binary values, not one of each.");
    static final ErrorClass NOT_ONE_CHARACTER = new ErrorClass(
            "DATATYPE_MISMATCH.INPUT_SIZE_NOT_ONE",
            "42K09",
            ErrorClass.Kind.ANALYSIS,
            "The {exprName} of `mask` must be one character, or NULL to leave such characters as they are.");
    static final ErrorClass NEGATIVE_LENGTH = new ErrorClass(
            "INVALID_PARAMETER_VALUE.LENGTH",
            "22023",
            ErrorClass.Kind.RUNTIME,
            "{functionName} cannot make a string of length {length}.");

    private TextErrors() {}
}
