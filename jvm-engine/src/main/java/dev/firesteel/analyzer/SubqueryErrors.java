package dev.firesteel.analyzer;

import static dev.firesteel.error.ErrorClass.analysis;

import dev.firesteel.error.ErrorClass;

/// Subqueries of a shape that has no meaning, or that Spark does not accept.
final class SubqueryErrors {
    static final ErrorClass SEVERAL_COLUMNS = analysis(
            "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
            "42823",
            "A subquery that stands for a value must have one column, not {number}.");
    static final ErrorClass IN_WIDTH = analysis(
            "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH",
            "42K09",
            "IN has {leftLength} values on its left, but its subquery has {rightLength} columns.");
    static final ErrorClass IN_TYPES = analysis(
            "DATATYPE_MISMATCH.IN_SUBQUERY_DATA_TYPE_MISMATCH",
            "42K09",
            "IN cannot compare {leftType} with the subquery's {rightType}.");
    static final ErrorClass IN_LAMBDA = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION",
            "0A000",
            "A subquery cannot stand inside a lambda. Select it as a column first.");
    static final ErrorClass OUTER_NOT_ALLOWED = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE",
            "0A000",
            "A column of the outer query cannot be read in {clause}.");
    static final ErrorClass MIXED_AGGREGATE = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.AGGREGATE_FUNCTION_MIXED_OUTER_LOCAL_REFERENCES",
            "0A000",
            "{function} reads columns of both the subquery and the outer query, so it belongs to neither.");
    static final ErrorClass LATERAL_KIND = analysis(
            "INVALID_LATERAL_JOIN_TYPE", "42613", "A lateral join must be INNER, CROSS or LEFT, not {joinType}.");

    private SubqueryErrors() {}

    static final ErrorClass OUTER_UNDER_JOIN = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
            "0A000",
            "A column of the outer query cannot be read on the optional side of a join.");
    static final ErrorClass MISPLACED = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_IN_EXISTS_SUBQUERY",
            "0A000",
            "IN, EXISTS and correlated subqueries cannot stand in {clause}. Select the value as a column first.");
    static final ErrorClass BOTH_SIDES = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
            "0A000",
            "A subquery in a join condition can read one side of the join, but not both.");
    static final ErrorClass RANDOM_LATERAL = analysis(
            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.NON_DETERMINISTIC_LATERAL_SUBQUERIES",
            "0A000",
            "A lateral subquery must be deterministic when the left side has several rows.");
}
