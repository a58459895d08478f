package dev.firesteel.analyzer;

import static dev.firesteel.error.ErrorClass.analysis;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.error.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/// What can go wrong in finding a column, a field, a table or a parameter.
final class NameErrors {
    static final ErrorClass UNKNOWN_COLUMN = analysis(
            "UNRESOLVED_COLUMN.WITH_SUGGESTION",
            "42703",
            "There is no column named {objectName}. The nearest names are [{proposal}].");
    private static final ErrorClass UNNAMED_COLUMNS = analysis(
            UNKNOWN_COLUMN.name(),
            UNKNOWN_COLUMN.sqlState(),
            UNKNOWN_COLUMN.template() + " If the first line of a CSV file has the names, set the option header.");
    static final ErrorClass NO_COLUMNS = analysis(
            "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION",
            "42703",
            "There is no column named {objectName}, and no other column is in reach here.");
    static final ErrorClass NO_OUTER_QUERY = analysis(
            "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION",
            "42703",
            "{objectName} is marked as a column of an outer query, but this frame is not used as a subquery.");
    static final ErrorClass UNKNOWN_FUNCTION = analysis(
            "UNRESOLVED_ROUTINE",
            "42883",
            "Firesteel has no function {routineName}. The nearest names are [{proposal}].");
    static final ErrorClass NOT_A_VALUE =
            analysis("NOT_A_SCALAR_FUNCTION", "42887", "{functionName} gives a table, so it belongs in FROM.");
    static final ErrorClass REPEATED_ARGUMENT = analysis(
            "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE",
            "4274K",
            "The argument {parameterName} is passed twice.");
    static final ErrorClass POSITIONAL_AFTER_NAMED = analysis(
            "UNEXPECTED_POSITIONAL_ARGUMENT",
            "4274K",
            "An argument without a name follows {parameterName}. Put the named ones last.");
    static final ErrorClass TOO_MANY_TABLES = analysis(
            "TABLE_VALUED_FUNCTION_TOO_MANY_TABLE_ARGUMENTS",
            "54023",
            "A table function reads one table, either as an argument or to its left, but is passed {num}.");
    static final ErrorClass AMBIGUOUS_COLUMN = analysis(
            "AMBIGUOUS_REFERENCE",
            "42704",
            "{name} could mean any of [{referenceNames}]. Qualify it, or rename one of the columns.");
    static final ErrorClass AMBIGUOUS_SELF_JOIN = analysis(
            "AMBIGUOUS_COLUMN_REFERENCE",
            "42702",
            "Column {name} is ambiguous: its DataFrame is on both sides of a join. Give each side a name with "
                    + "alias(), and write col(\"side.column\").");
    static final ErrorClass AMBIGUOUS_ALIAS = analysis(
            "AMBIGUOUS_LATERAL_COLUMN_ALIAS",
            "42702",
            "{n} earlier items of the select list are named {name}. Rename all but one.");
    static final ErrorClass FOREIGN_COLUMN = analysis(
            "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT",
            "XX000",
            "Column {missingAttributes} was taken from a DataFrame whose column is not among the input here: "
                    + "[{input}]. Use col() to find a column by its name.");
    static final ErrorClass UNKNOWN_USING_COLUMN = analysis(
            "UNRESOLVED_USING_COLUMN_FOR_JOIN",
            "42703",
            "The {side} side of the join has no column {colName}. It has [{suggestion}].");
    static final ErrorClass UNKNOWN_FIELD =
            analysis("FIELD_NOT_FOUND", "42704", "The struct has no field {fieldName}. It has {fields}.");
    static final ErrorClass AMBIGUOUS_FIELD =
            analysis("AMBIGUOUS_REFERENCE_TO_FIELDS", "42000", "The struct has {count} fields named {field}.");
    static final ErrorClass NOTHING_INSIDE = analysis(
            "INVALID_EXTRACT_BASE_FIELD_TYPE",
            "42000",
            "Only a struct, an array or a map has parts, but {base} is {other}.");
    static final ErrorClass FIELD_NAME_NOT_TEXT = analysis(
            "INVALID_EXTRACT_FIELD_TYPE",
            "42000",
            "A struct's field is chosen by a constant string, which {extraction} is not.");
    static final ErrorClass NOT_A_STRUCT = analysis(
            "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
            "42K09",
            "Only a struct has fields to change, but {inputSql} is {inputType}.");
    static final ErrorClass NO_FIELDS_LEFT = analysis(
            "DATATYPE_MISMATCH.CANNOT_DROP_ALL_FIELDS",
            "42K09",
            "That would drop every field of the struct. Keep at least one.");
    static final ErrorClass MISPLACED_STAR = analysis(
            "INVALID_USAGE_OF_STAR_OR_REGEX", "42000", "`*` stands for several columns, but only one fits here.");
    static final ErrorClass QUALIFIED_STAR_IN_COUNT = analysis(
            "INVALID_USAGE_OF_STAR_WITH_TABLE_IDENTIFIER_IN_COUNT",
            "42000",
            "count({tableName}.*) could mean two things. Write count(*) for all rows, or list the columns that "
                    + "must not be null.");
    static final ErrorClass UNKNOWN_STAR_TARGET = analysis(
            "CANNOT_RESOLVE_STAR_EXPAND",
            "42704",
            "{targetString} is neither a table nor a struct here. The columns are [{columns}].");
    static final ErrorClass STAR_OF_NON_STRUCT = analysis(
            "_LEGACY_ERROR_TEMP_1050",
            "42000",
            "Only a table or a struct expands with `*`, but {attributes} is {dataType}.");
    static final ErrorClass OVERLAPPING_EXCEPT = analysis(
            "EXCEPT_OVERLAPPING_COLUMNS", "42702", "EXCEPT names the same column or field twice in [{columns}].");
    static final ErrorClass INVALID_PATTERN =
            analysis("INVALID_PARAMETER_VALUE.PATTERN", "22023", "{value} is not a regular expression: {reason}.");
    static final ErrorClass UNKNOWN_TABLE = analysis(
            "TABLE_OR_VIEW_NOT_FOUND",
            "42P01",
            "There is no table or view named {relationName}. SHOW TABLES lists those of the current database.");
    static final ErrorClass UNKNOWN_TABLE_FUNCTION =
            analysis("UNRESOLVABLE_TABLE_VALUED_FUNCTION", "42883", "{name} is not a function that returns a table.");
    static final ErrorClass UNBOUND_PARAMETER =
            analysis("UNBOUND_SQL_PARAMETER", "42P02", "Parameter {name} has no value. Pass one in `args`.");
    static final ErrorClass DUPLICATE_COLUMN =
            analysis("COLUMN_ALREADY_EXISTS", "42711", "The name {columnName} is used for more than one column.");
    static final ErrorClass WRONG_NAME_COUNT =
            analysis("ASSIGNMENT_ARITY_MISMATCH", "42802", "{numTarget} names were given for {numExpr} columns.");
    static final ErrorClass WRONG_TABLE_ALIAS_COUNT = analysis(
            "NUM_TABLE_VALUE_ALIASES_MISMATCH",
            "42826",
            "{funcName} returns {outColsNum} columns, but {aliasesNum} names were given.");
    static final ErrorClass WRONG_GENERATOR_ALIAS_COUNT = analysis(
            "UDTF_ALIAS_NUMBER_MISMATCH",
            "42802",
            "The generator returns {aliasesSize} columns, but is given the names [{aliasesNames}].");
    static final ErrorClass SEVERAL_NAMES = analysis(
            "MULTI_ALIAS_WITHOUT_GENERATOR",
            "42K0E",
            "Only a generator such as explode takes several names, but {expr} is given [{names}].");
    static final ErrorClass POSITION_OUT_OF_RANGE = analysis(
            "ORDER_BY_POS_OUT_OF_RANGE",
            "42805",
            "There is no column at position {index}: positions run from 1 to {size}.");
    static final ErrorClass MISPLACED_LAMBDA = analysis(
            "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
            "42K0D",
            "A lambda fits only among the arguments of a function that takes one, such as transform or filter.");
    static final ErrorClass LAMBDA_ARITY = analysis(
            "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
            "42K0D",
            "The lambda has {actualNumArgs} parameters where {expectedNumArgs} are passed.");
    static final ErrorClass LAMBDA_DUPLICATE = analysis(
            "INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES",
            "42K0D",
            "The lambda's parameters [{args}] need different names.");

    private NameErrors() {}

    static QueryException unknownColumn(List<String> name, Collection<String> candidates) {
        String quoted = quote(name);
        return candidates.isEmpty()
                ? NO_COLUMNS.with("objectName", quoted)
                : (candidates.contains("`_c0`") ? UNNAMED_COLUMNS : UNKNOWN_COLUMN)
                        .with(
                                "objectName",
                                quoted,
                                "proposal",
                                String.join(", ", Spelling.nearest(quoted, candidates, 5)));
    }

    /// A dotted name as messages show it: `` `t`.`a` ``.
    static String quote(List<String> name) {
        return name.stream().map(NameErrors::quote).collect(Collectors.joining("."));
    }

    static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String quoteEach(List<String> names) {
        return names.stream().map(NameErrors::quote).collect(Collectors.joining(", "));
    }
}
