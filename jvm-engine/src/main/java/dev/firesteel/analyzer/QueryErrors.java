package dev.firesteel.analyzer;

import static dev.firesteel.error.ErrorClass.analysis;

import dev.firesteel.error.ErrorClass;

/// Clauses whose parts do not fit together.
final class QueryErrors {
    static final ErrorClass FILTER_NOT_BOOLEAN = analysis(
            "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
            "42K09",
            "The condition {filter} is {type}, not a boolean. Compare it with something.");
    static final ErrorClass JOIN_NOT_BOOLEAN = analysis(
            "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE",
            "42K0E",
            "The join condition {joinCondition} is {conditionType}, not a boolean.");
    static final ErrorClass RANDOM_CONDITION = analysis(
            "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
            "42K0E",
            "A join condition must be deterministic, which {sqlExprs} is not. Compute the value as a column "
                    + "first.");
    static final ErrorClass NOT_SORTABLE = analysis(
            "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
            "42K09",
            "Values of {dataType} have no order, so {sqlExpr} cannot be a sort key.");
    static final ErrorClass MISPLACED_ORDER = analysis(
            "UNSUPPORTED_EXPR_FOR_OPERATOR",
            "42K0E",
            "{invalidExprSqls} has a sort direction, which fits only in a sort or a window.");
    static final ErrorClass MISPLACED_NAMED_ARGUMENT = analysis(
            "NAMED_PARAMETERS_NOT_SUPPORTED",
            "4274K",
            "The argument {name} is passed by name, which this function does not allow.");
    static final ErrorClass COUNT_NOT_CONSTANT = analysis(
            "INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE", "42K0E", "{name} needs a constant, which {expr} is not.");
    static final ErrorClass COUNT_NOT_INT = analysis(
            "INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE", "42K0E", "{name} needs an INT, but {expr} is {dataType}.");
    static final ErrorClass COUNT_IS_NULL =
            analysis("INVALID_LIMIT_LIKE_EXPRESSION.IS_NULL", "42K0E", "{name} needs a number, but {expr} is null.");
    static final ErrorClass COUNT_IS_NEGATIVE =
            analysis("INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", "42K0E", "{name} needs 0 or more, not {v}.");
    static final ErrorClass PARTITION_COUNT = analysis(
            "INVALID_PARAMETER_VALUE.PARTITIONS", "22023", "The number of partitions must be above 0, not {count}.");
    static final ErrorClass SAMPLE_FRACTION = analysis(
            "INVALID_PARAMETER_VALUE.FRACTION",
            "22023",
            "A sample's fraction must be 0 or more, and without replacement at most 1, not {fraction}.");
    static final ErrorClass HINT_PARAMETER =
            analysis("INVALID_PARAMETER_VALUE.HINT", "22023", "The hint {hintName} takes {expected}.");
    static final ErrorClass COLUMN_COUNT = analysis(
            "NUM_COLUMNS_MISMATCH",
            "42826",
            "The inputs of {operator} must be equally wide, but the first has {firstNumColumns} columns and "
                    + "input {invalidOrdinalNum} has {invalidNumColumns}.");
    static final ErrorClass COLUMN_TYPES = analysis(
            "INCOMPATIBLE_COLUMN_TYPE",
            "42825",
            "Column {columnOrdinalNumber} of {operator} is {dataType1} in input {tableOrdinalNumber} and "
                    + "{dataType2} before it. Cast one to the other.");
    static final ErrorClass SET_OF_MAPS = analysis(
            "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE",
            "0A000",
            "Rows cannot be compared whole, since column {colName} is {dataType}.");
    static final ErrorClass SET_OF_VARIANTS = analysis(
            "UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE",
            "0A000",
            "Rows cannot be compared whole, since column {colName} is {dataType}.");
    static final ErrorClass NOT_AMONG = analysis(
            "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES", "42703", "There is no column {colName} among ({fieldNames}).");
    static final ErrorClass RAGGED_VALUES = analysis(
            "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
            "42000",
            "Row {rowIndex} of VALUES has {actualNumCols} columns, where the first has {expectedNumCols}.");
    static final ErrorClass MIXED_VALUES = analysis(
            "INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE",
            "42000",
            "Column {colName} of VALUES mixes types that have none in common. Cast them to one.");
    static final ErrorClass VARIABLE_VALUES = analysis(
            "INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE",
            "42000",
            "VALUES takes constants, which {expr} is not. Use SELECT.");
    static final ErrorClass RANGE_ARGUMENTS = analysis(
            "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
            "42605",
            "range takes 1 to 4 arguments (start, end, step, partitions), not {actualNum}.");
    static final ErrorClass RANGE_ARGUMENT = analysis(
            "UNEXPECTED_INPUT_TYPE", "42K09", "range takes whole numbers that are not null, which {inputSql} is not.");
    static final ErrorClass RANGE_NOT_CONSTANT =
            analysis("NON_FOLDABLE_ARGUMENT", "42K08", "range takes constants, which {inputSql} is not.");
    static final ErrorClass RANGE_STEP = analysis("FAILED_FUNCTION_CALL", "38000", "The step of range cannot be 0.");
    static final ErrorClass NULLABLE_COLUMN =
            analysis("NULLABLE_COLUMN_OR_FIELD", "42000", "{name} may be null, which the schema does not allow.");
    static final ErrorClass UNCONVERTIBLE_COLUMN = analysis(
            "INVALID_COLUMN_OR_FIELD_DATA_TYPE",
            "42000",
            "{name} is {type}, which does not convert safely to {expectedType}. Cast it first.");
    static final ErrorClass PIVOT_NOT_COMPARABLE = analysis(
            "INCOMPARABLE_PIVOT_COLUMN",
            "42818",
            "The values of {columnName} cannot be compared, so it cannot be pivoted on.");
    static final ErrorClass PIVOT_VALUE_NOT_CONSTANT =
            analysis("NON_LITERAL_PIVOT_VALUES", "42K08", "PIVOT takes constants, which {expression} is not.");
    static final ErrorClass PIVOT_VALUE_TYPE = analysis(
            "PIVOT_VALUE_DATA_TYPE_MISMATCH",
            "42K09",
            "The value {value} is {valueType}, but the pivot column is {pivotType}.");
    static final ErrorClass PIVOT_NEEDS_AGGREGATE = analysis(
            "_LEGACY_ERROR_TEMP_1006", "42803", "PIVOT computes aggregates, but {sql} reads a column outside any.");
    static final ErrorClass UNPIVOT_NO_VALUES = analysis(
            "UNPIVOT_REQUIRES_VALUE_COLUMNS",
            "42K0A",
            "No column is left to unpivot. Name at least one that is not an id.");
    static final ErrorClass UNPIVOT_NEEDS_COLUMNS = analysis(
            "UNPIVOT_REQUIRES_ATTRIBUTES",
            "42K0A",
            "When only the ids or only the values are listed, each must be a plain column.");
    static final ErrorClass UNPIVOT_WIDTH = analysis(
            "UNPIVOT_VALUE_SIZE_MISMATCH",
            "428C4",
            "Each group of UNPIVOT must have {names} columns, one for each value name.");
    static final ErrorClass UNPIVOT_TYPES = analysis(
            "UNPIVOT_VALUE_DATA_TYPE_MISMATCH",
            "42K09",
            "The columns to unpivot have no type in common: [{types}]. Cast them to one.");
    static final ErrorClass COGROUP_KEYS = analysis(
            "COGROUP_KEYS_MISMATCH",
            "42826",
            "Both sides of a cogroup need keys of the same number and types, but they have [{left}] and "
                    + "[{right}].");
    static final ErrorClass DUPLICATE_DEFINITION =
            analysis("DUPLICATED_CTE_NAMES", "42602", "WITH defines {duplicateNames} twice.");
    static final ErrorClass RECURSION_SHAPE = analysis(
            "INVALID_RECURSIVE_CTE",
            "42836",
            "A recursive query must be a first query, then UNION ALL, then one that reads the result so far.");
    static final ErrorClass RECURSION_NEEDS_ALL =
            analysis("UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE", "42836", "A recursive query must use UNION ALL.");
    static final ErrorClass RECURSION_PLACE = analysis(
            "INVALID_RECURSIVE_REFERENCE.PLACE",
            "42836",
            "A recursive query cannot read itself under an aggregate, on the optional side of a join, or in a "
                    + "subquery.");
    static final ErrorClass RECURSION_COUNT =
            analysis("INVALID_RECURSIVE_REFERENCE.NUMBER", "42836", "A recursive query can read itself only once.");
    static final ErrorClass RECURSION_TYPES = analysis(
            "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
            "42825",
            "A column of the recursive query starts as {left} and goes on as {right}. Cast the first query's "
                    + "column.");

    private QueryErrors() {}

    static final ErrorClass SHADOWED_DEFINITION =
            analysis("AMBIGUOUS_ALIAS_IN_NESTED_CTE", "42KD0", "Two nested WITH clauses define {name}. Rename one.");
}
