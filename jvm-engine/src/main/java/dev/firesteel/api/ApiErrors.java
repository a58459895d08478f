package dev.firesteel.api;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;

/// Mistakes in the arguments of an API call, which SQL has no way to make.
final class ApiErrors {
    static final ErrorClass COLUMN_NAME = new ErrorClass(
            "INVALID_ATTRIBUTE_NAME_SYNTAX",
            "42601",
            Kind.ANALYSIS,
            "{name} is not a column's name. A dot leads to a field; put a name that holds one between backticks.");
    static final ErrorClass DECIMAL_TOO_WIDE = new ErrorClass(
            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
            "22003",
            Kind.ARITHMETIC,
            "A decimal has at most {maxPrecision} digits, and this one has {precision}.");
    static final ErrorClass JOIN_TYPE = new ErrorClass(
            "UNSUPPORTED_JOIN_TYPE", "0A000", Kind.ANALYSIS, "There is no '{typ}' join. Choose among {supported}.");
    static final ErrorClass UNKNOWN_SETTING = new ErrorClass(
            "SQL_CONF_NOT_FOUND",
            "42K0I",
            Kind.NO_SUCH_ELEMENT,
            "\"{sqlConf}\" is not set, and has no default. Check its spelling, or pass a default.");
    static final ErrorClass FIXED_SETTING = new ErrorClass(
            "CANNOT_MODIFY_CONFIG",
            "46110",
            Kind.ANALYSIS,
            "\"{key}\" is fixed once the engine has started. Give it to SparkSession.builder.config.");
    static final ErrorClass NOT_NUMERIC = new ErrorClass(
            "NOT_NUMERIC_COLUMN", "42K09", Kind.ANALYSIS, "{method} needs numbers, but {column} is {dataType}.");
    static final ErrorClass MIXED_REPLACEMENT = new ErrorClass(
            "MIXED_TYPE_REPLACEMENT",
            "42K09",
            Kind.ILLEGAL_ARGUMENT,
            "Old and new values must be all numbers, all strings or all booleans. Only a new value may be null.");
    static final ErrorClass NESTED_REPLACEMENT = new ErrorClass(
            "UNSUPPORTED_FEATURE.REPLACE_NESTED_COLUMN",
            "0A000",
            Kind.UNSUPPORTED,
            "{colName} is a field inside a column, and only whole columns are filled or replaced. Use withField.");
    static final ErrorClass STATISTIC = new ErrorClass(
            "UNRECOGNIZED_STATISTIC",
            "42704",
            Kind.ILLEGAL_ARGUMENT,
            "'{stats}' is none of count, count_distinct, approx_count_distinct, mean, stddev, min, max and '90%'.");
    static final ErrorClass PIVOT_GROUPING = new ErrorClass(
            "UNSUPPORTED_FEATURE.PIVOT_AFTER_GROUP_BY",
            "0A000",
            Kind.UNSUPPORTED,
            "pivot has to follow groupBy directly, and only once.");
    static final ErrorClass TOO_MANY_COLUMNS = new ErrorClass(
            "TOO_MANY_DISTINCT_VALUES",
            "54006",
            Kind.ANALYSIS,
            "{method} would make more than {maxValues} columns. If that is meant, raise \"{config}\".");
    static final ErrorClass TRANSPOSE_INDEX = new ErrorClass(
            "TRANSPOSE_INVALID_INDEX_COLUMN",
            "42804",
            Kind.ANALYSIS,
            "{column} cannot name the new columns. The index has to be one of the frame's own columns, of plain values.");
    static final ErrorClass TRANSPOSE_TYPES = new ErrorClass(
            "TRANSPOSE_NO_LEAST_COMMON_TYPE",
            "42K09",
            Kind.ANALYSIS,
            "A transposed column cannot hold both {dt1} and {dt2}. Cast them to one type first.");
    static final ErrorClass NULL_IN_ROW = new ErrorClass(
            "ROW_VALUE_IS_NULL", "22023", Kind.RUNTIME, "The value at index {index} is null. Ask isNullAt first.");
    static final ErrorClass NO_SESSION = new ErrorClass(
            "NO_ACTIVE_OR_DEFAULT_SESSION",
            "08003",
            Kind.RUNTIME,
            "No session is running. Call SparkSession.builder().getOrCreate() first.");
    static final ErrorClass ARGUMENT = new ErrorClass(
            "INVALID_PARAMETER_VALUE", "22023", Kind.ILLEGAL_ARGUMENT, "{parameter} must be {expected}, not {value}.");

    static final ErrorClass RESULT_TOO_LARGE = new ErrorClass(
            "RESULT_TOO_LARGE",
            "54000",
            Kind.EXECUTION,
            "The result is larger than \"spark.driver.maxResultSize\", which is {limit} MB. Raise that, write the rows to files, or read them with toLocalIterator.");

    private ApiErrors() {}

    static void requirePartitions(int count) {
        require(count > 0, "The number of partitions", "1 or more", count);
    }

    static void require(boolean valid, String parameter, String expected, Object value) {
        if (!valid) throw ARGUMENT.with("parameter", parameter, "expected", expected, "value", value);
    }
}
