package dev.firesteel.sql;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;

/// Mistakes that the text alone shows. [Script#error] fills in the `place` that ends each message.
final class SyntaxErrors {
    static final ErrorClass EMPTY_STATEMENT =
            new ErrorClass("PARSE_EMPTY_STATEMENT", "42617", Kind.PARSE, "The text holds no statement.");
    static final ErrorClass SYNTAX = parse("PARSE_SYNTAX_ERROR", "42601", "Cannot read {error} here: {hint}.");
    static final ErrorClass UNCLOSED_COMMENT = parse(
            "UNCLOSED_BRACKETED_COMMENT",
            "42601",
            "This comment has no end. Comments nest, so each /* needs its own */.");
    static final ErrorClass TOO_DEEP = parse(
            "FAILED_TO_PARSE_TOO_COMPLEX",
            "54001",
            "The text nests more than {limit} levels deep. Name some parts with WITH.");
    static final ErrorClass TOO_LONG = parse(
            "FAILED_TO_PARSE_TOO_COMPLEX",
            "54001",
            "More than {limit} operators follow each other. Compute the result in steps.");
    static final ErrorClass INVALID = parse("INVALID_SQL_SYNTAX", "42000", "{message}.");

    // Parameters and names

    static final ErrorClass UNBOUND_PARAMETER = placed(
            "UNBOUND_SQL_PARAMETER", "42P02", Kind.ANALYSIS, "Parameter {name} has no value. Pass one in `args`.");
    static final ErrorClass MIXED_PARAMETERS = placed(
            "INVALID_QUERY_MIXED_QUERY_PARAMETERS",
            "42613",
            Kind.ANALYSIS,
            "Use either :name or ? in a statement, not both.");
    static final ErrorClass NOT_A_STRING =
            placed("NOT_A_CONSTANT_STRING.WRONG_TYPE", "42601", Kind.ANALYSIS, "A constant string has to stand here.");

    // Literals and types

    static final ErrorClass NUMBER_RANGE =
            parse("INVALID_NUMERIC_LITERAL_RANGE", "22003", "{rawStrippedQualifier} is too large for a {typeName}.");
    static final ErrorClass DECIMAL_TOO_WIDE = placed(
            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
            "22003",
            Kind.ARITHMETIC,
            "A decimal has at most {maxPrecision} digits, not {precision}.");
    static final ErrorClass TYPED_LITERAL =
            parse("INVALID_TYPED_LITERAL", "42604", "'{value}' is not a valid {valueType}.");
    static final ErrorClass LITERAL_TYPE = parse(
            "UNSUPPORTED_TYPED_LITERAL",
            "0A000",
            "{unsupportedType} cannot precede a string. DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_LTZ, INTERVAL and X can.");
    static final ErrorClass INTERVAL = parse("INVALID_INTERVAL_FORMAT", "22006", "{message}.");
    static final ErrorClass INTERVAL_OVERFLOW = placed(
            "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "22015", Kind.ARITHMETIC, "This interval is too long.");
    static final ErrorClass UNKNOWN_TYPE = parse("UNSUPPORTED_DATATYPE", "0A000", "There is no type {typeName}.");
    static final ErrorClass MISSING_SIZE =
            parse("DATATYPE_MISSING_SIZE", "42K01", "{type} needs a length, as in {type}(20). STRING needs none.");
    static final ErrorClass INCOMPLETE_ARRAY =
            parse("INCOMPLETE_TYPE_DEFINITION.ARRAY", "42K01", "Say what the array holds, as in ARRAY<INT>.");
    static final ErrorClass INCOMPLETE_MAP =
            parse("INCOMPLETE_TYPE_DEFINITION.MAP", "42K01", "Say what the map holds, as in MAP<STRING, INT>.");
    static final ErrorClass INCOMPLETE_STRUCT =
            parse("INCOMPLETE_TYPE_DEFINITION.STRUCT", "42K01", "List the struct's fields, as in STRUCT<a: INT>.");

    // Expressions

    static final ErrorClass ESCAPE =
            parse("INVALID_ESC", "42604", "ESCAPE takes one character, not '{invalidEscape}'.");
    static final ErrorClass TIME_UNIT = parse(
            "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
            "22023",
            "Write the unit of {functionName} without quotes, as in DAY.");
    static final ErrorClass REPEATED_WINDOW =
            parse("INVALID_SQL_SYNTAX.REPETITIVE_WINDOW_DEFINITION", "42000", "Window {windowName} is defined twice.");
    static final ErrorClass UNKNOWN_WINDOW = parse(
            "INVALID_SQL_SYNTAX.UNRESOLVED_WINDOW_REFERENCE",
            "42000",
            "This clause spells out no window {windowName}.");

    // Queries

    static final ErrorClass REPEATED_DEFINITION =
            parse("DUPLICATED_CTE_NAMES", "42602", "WITH defines {duplicateNames} twice.");
    static final ErrorClass UNEVEN_ROWS = parse(
            "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
            "42000",
            "This row has {actualNumCols} values, not {expectedNumCols}.");
    static final ErrorClass ARRANGEMENT = parse(
            "UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES",
            "0A000",
            "Of ORDER BY, CLUSTER BY, DISTRIBUTE BY and SORT BY, only the last two go together.");
    static final ErrorClass JOIN_KINDS =
            parse("INCOMPATIBLE_JOIN_TYPES", "42613", "A join cannot be both {joinType1} and {joinType2}.");
    static final ErrorClass LATERAL_KIND =
            parse("INVALID_LATERAL_JOIN_TYPE", "42613", "A LATERAL join is INNER, LEFT or CROSS, not {joinType}.");
    static final ErrorClass LATERAL_USING =
            parse("UNSUPPORTED_FEATURE.LATERAL_JOIN_USING", "0A000", "A LATERAL join takes ON, not USING.");
    static final ErrorClass LATERAL_TABLE = parse(
            "INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC",
            "42000",
            "Only a subquery or a table function can be LATERAL.");

    // Commands

    static final ErrorClass REPEATED_CLAUSE = parse("DUPLICATE_CLAUSES", "42614", "{clauseName} is given twice.");
    static final ErrorClass REPEATED_KEY = parse("DUPLICATE_KEY", "23505", "{keyColumn} is given twice.");
    static final ErrorClass RESHAPED_COLUMNS = placed(
            "UNSUPPORTED_FEATURE.TABLE_OPERATION",
            "0A000",
            Kind.ANALYSIS,
            "The files of a table keep their columns. Use CREATE OR REPLACE TABLE ... AS SELECT.");
    static final ErrorClass SET = parse("INVALID_SET_SYNTAX", "42000", "Write SET, SET key or SET key=value.");

    private SyntaxErrors() {}

    private static ErrorClass parse(String name, String sqlState, String template) {
        return placed(name, sqlState, Kind.PARSE, template);
    }

    private static ErrorClass placed(String name, String sqlState, Kind kind, String template) {
        return new ErrorClass(name, sqlState, kind, template + "\n{place}\n");
    }
}
