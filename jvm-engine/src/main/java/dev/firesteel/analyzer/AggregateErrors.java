package dev.firesteel.analyzer;

import static dev.firesteel.error.ErrorClass.analysis;

import dev.firesteel.error.ErrorClass;

/// Misuses of grouping, aggregate functions, windows and generators.
final class AggregateErrors {
    static final ErrorClass NOT_GROUPED = analysis(
            "MISSING_AGGREGATION",
            "42803",
            "{expression} has many values in a group. Add it to GROUP BY, or wrap it in an aggregate such as "
                    + "any_value.");
    static final ErrorClass NO_GROUP_BY = analysis(
            "MISSING_GROUP_BY",
            "42803",
            "The query aggregates all its rows into one, but also asks for the plain column {expression}. Add a"
                    + " GROUP BY, or give the aggregate an OVER clause.");
    static final ErrorClass AGGREGATE_AS_KEY = analysis(
            "GROUP_BY_AGGREGATE",
            "42903",
            "The aggregate {sqlExpr} cannot be a grouping key. Compute it in a subquery first.");
    static final ErrorClass AGGREGATE_AT_POSITION = analysis(
            "GROUP_BY_POS_AGGREGATE",
            "42903",
            "GROUP BY {index} points at the aggregate {aggExpr}, which cannot be a key.");
    static final ErrorClass KEY_OUT_OF_RANGE = analysis(
            "GROUP_BY_POS_OUT_OF_RANGE",
            "42805",
            "GROUP BY {index} points at no item: positions run from 1 to {size}.");
    static final ErrorClass STAR_WITH_POSITIONS = analysis(
            "STAR_GROUP_BY_POS",
            "0A000",
            "GROUP BY cannot use positions when the select list holds `*`. Name the keys.");
    static final ErrorClass UNCLEAR_ALL = analysis(
            "UNRESOLVED_ALL_IN_GROUP_BY",
            "42803",
            "GROUP BY ALL finds no item free of aggregates, yet the select list reads plain columns. Name the "
                    + "keys.");
    static final ErrorClass UNGROUPABLE = analysis(
            "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE",
            "42822",
            "{sqlExpr} cannot be a grouping key, since values of {dataType} cannot be compared.");
    static final ErrorClass TOO_MANY_KEYS = analysis(
            "GROUPING_SIZE_LIMIT_EXCEEDED", "54000", "Grouping sets can hold at most {maxSize} different keys.");
    static final ErrorClass NO_GROUPING_SETS = analysis(
            "UNSUPPORTED_GROUPING_EXPRESSION",
            "42K0E",
            "grouping and grouping_id need a query with ROLLUP, CUBE or GROUPING SETS.");
    static final ErrorClass NOT_A_KEY = analysis(
            "GROUPING_COLUMN_MISMATCH",
            "42803",
            "The argument of grouping must be one of the keys [{groupingColumns}].");
    static final ErrorClass NOT_THE_KEYS = analysis(
            "GROUPING_ID_COLUMN_MISMATCH",
            "42803",
            "The arguments of grouping_id must be all the keys in order, [{groupByColumns}], or none.");
    static final ErrorClass NESTED_AGGREGATE = analysis(
            "NESTED_AGGREGATE_FUNCTION",
            "42607",
            "One aggregate cannot be the argument of another. Compute the inner one in a subquery.");
    static final ErrorClass WINDOW_IN_AGGREGATE = analysis(
            "_LEGACY_ERROR_TEMP_1031",
            "42607",
            "A window function cannot be the argument of an aggregate. Compute it in a subquery.");
    static final ErrorClass RANDOM_ARGUMENT = analysis(
            "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION",
            "42845",
            "The argument of {sqlExpr} is not deterministic. Compute it as a column first.");
    static final ErrorClass FILTER_NOT_BOOLEAN = analysis(
            "INVALID_AGGREGATE_FILTER.NOT_BOOLEAN",
            "42903",
            "An aggregate's FILTER needs a boolean, which {filterExpr} is not.");
    static final ErrorClass FILTER_AGGREGATES = analysis(
            "INVALID_AGGREGATE_FILTER.CONTAINS_AGGREGATE",
            "42903",
            "An aggregate's FILTER tests single rows, so {filterExpr} cannot hold an aggregate.");
    static final ErrorClass FILTER_HAS_WINDOW = analysis(
            "INVALID_AGGREGATE_FILTER.CONTAINS_WINDOW_FUNCTION",
            "42903",
            "An aggregate's FILTER tests single rows, so {filterExpr} cannot hold a window function.");
    static final ErrorClass FILTER_IS_RANDOM = analysis(
            "INVALID_AGGREGATE_FILTER.NON_DETERMINISTIC",
            "42903",
            "An aggregate's FILTER must be deterministic, which {filterExpr} is not.");
    static final ErrorClass UNSUPPORTED_CLAUSE = analysis(
            "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", "42000", "{prettyName} does not take {syntax}.");
    static final ErrorClass ALIAS_IN_AGGREGATE = analysis(
            "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC",
            "0A000",
            "An aggregate cannot read {lca}, which the same select list defines. Repeat its expression.");
    static final ErrorClass ALIAS_IN_KEY = analysis(
            "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_GROUP_BY",
            "0A000",
            "A grouping key cannot be an item that reads another item of the select list. Repeat that item's "
                    + "expression.");
    static final ErrorClass MISPLACED = analysis(
            "UNSUPPORTED_EXPR_FOR_OPERATOR",
            "42K0E",
            "{invalidExprSqls} holds an aggregate, a window function or a generator, which cannot stand in "
                    + "{clause}. Select it as a column first.");
    static final ErrorClass AGGREGATE_IN_WHERE = analysis(
            "INVALID_WHERE_CONDITION",
            "42903",
            "WHERE tests single rows, so {condition} cannot hold an aggregate. Use HAVING.");
    static final ErrorClass WINDOW_IN_CONDITION = analysis(
            "_LEGACY_ERROR_TEMP_1034",
            "42903",
            "{clauseName} runs before window functions do. Select the function as a column, and filter on that.");
    static final ErrorClass NO_OVER = analysis(
            "WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "42601", "{funcName} works only over a window. Add OVER (...).");
    static final ErrorClass NOT_FOR_WINDOWS = analysis(
            "UNSUPPORTED_EXPR_FOR_WINDOW",
            "42P20",
            "{sqlExpr} is neither an aggregate nor a window function, so it takes no OVER clause.");
    static final ErrorClass UNKNOWN_WINDOW =
            analysis("MISSING_WINDOW_SPECIFICATION", "42P20", "The WINDOW clause does not define {windowName}.");
    static final ErrorClass DISTINCT_WINDOW = analysis(
            "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED",
            "0A000",
            "DISTINCT does not work over a window, as in {windowExpr}. Try size(collect_set(...)).");
    static final ErrorClass FILTERED_WINDOW = analysis(
            "_LEGACY_ERROR_TEMP_1030", "0A000", "FILTER does not work over a window. Put a CASE inside the aggregate.");
    static final ErrorClass UNORDERED_WINDOW =
            analysis("_LEGACY_ERROR_TEMP_1037", "42601", "{wf} needs an ordered window. Add ORDER BY to it.");
    static final ErrorClass FIXED_FRAME = analysis(
            "_LEGACY_ERROR_TEMP_1036", "42601", "{wf} decides its own frame. Remove ROWS or RANGE from its window.");
    static final ErrorClass WHOLE_PARTITION_ONLY = analysis(
            "INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC",
            "42601",
            "{aggFunc} works over whole partitions only. Remove ORDER BY and the frame from its window.");
    static final ErrorClass RANGE_WITHOUT_ORDER = analysis(
            "DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER", "42K09", "A RANGE frame needs an ORDER BY in its window.");
    static final ErrorClass RANGE_OF_SEVERAL_KEYS = analysis(
            "DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER",
            "42K09",
            "A RANGE frame with a distance needs exactly one ORDER BY key.");
    static final ErrorClass RANGE_TYPE = analysis(
            "DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE",
            "42K09",
            "A distance of {valueBoundaryType} cannot be measured along a key of {orderSpecType}.");
    static final ErrorClass BOUND_NOT_CONSTANT = analysis(
            "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE",
            "42K09",
            "A frame's distance must be a constant that is not null, which {expression} is not.");
    static final ErrorClass BOUND_TYPE = analysis(
            "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE",
            "42K09",
            "A frame's distance must be {expectedType}, not {exprType}.");
    static final ErrorClass BOUNDS_REVERSED = analysis(
            "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON",
            "42K09",
            "The frame starts after it ends. Swap its bounds.");
    static final ErrorClass BOUND_MISPLACED = analysis(
            "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_INVALID_BOUND",
            "42K09",
            "A frame cannot start at UNBOUNDED FOLLOWING or end at UNBOUNDED PRECEDING.");
    static final ErrorClass NESTED_GENERATOR = analysis(
            "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
            "42K0E",
            "A generator makes rows, so it must be a whole item of a select list, not part of {expression}.");
    static final ErrorClass NOT_A_GENERATOR = analysis(
            "UNSUPPORTED_GENERATOR.NOT_GENERATOR",
            "42K0E",
            "LATERAL VIEW needs a generator such as explode, which {functionName} is not.");

    private AggregateErrors() {}
}
