package dev.firesteel.function.collection;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;

/// Positions and lengths that an array cannot have.
final class CollectionErrors {
    static final ErrorClass ZERO_INDEX = new ErrorClass(
            "INVALID_INDEX_OF_ZERO",
            "22003",
            Kind.RUNTIME,
            "Positions in an array count from 1, or back from -1. There is none at 0.");
    static final ErrorClass NO_ELEMENT = new ErrorClass(
            "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
            "22003",
            Kind.ARRAY_INDEX,
            "An array of {arraySize} has no element at {indexValue}. try_element_at gives NULL there.");
    static final ErrorClass SLICE_START = new ErrorClass(
            "INVALID_PARAMETER_VALUE.START",
            "22023",
            Kind.RUNTIME,
            "A slice starts at a position counted from 1, or back from -1, not at 0.");
    static final ErrorClass SLICE_LENGTH = new ErrorClass(
            "INVALID_PARAMETER_VALUE.LENGTH", "22023", Kind.RUNTIME, "A slice cannot have the length {length}.");
    static final ErrorClass UNEQUAL_LENGTHS =
            new ErrorClass("MAP_KEY_VALUE_DIFF_SIZES", "22000", Kind.RUNTIME, "A map needs as many values as keys.");
    static final ErrorClass WRONG_STEP = new ErrorClass(
            "INVALID_PARAMETER_VALUE.STEP",
            "22023",
            Kind.ILLEGAL_ARGUMENT,
            "A sequence that starts at {start} never reaches {stop} with that step.");
    static final ErrorClass NULL_ORDER = new ErrorClass(
            "COMPARATOR_RETURNS_NULL",
            "22004",
            Kind.RUNTIME,
            "The comparator of array_sort gave NULL. It must give a negative number, 0 or a positive one.");

    private CollectionErrors() {}
}
