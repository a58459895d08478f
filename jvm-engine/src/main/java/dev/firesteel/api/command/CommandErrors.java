package dev.firesteel.api.command;

import static dev.firesteel.error.ErrorClass.analysis;

import dev.firesteel.error.ErrorClass;

/// Commands that cannot be carried out.
final class CommandErrors {
    static final ErrorClass VIEW_EXISTS = analysis(
            "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
            "42P07",
            "There is a temporary view {relationName} already. Replace it, or choose another name.");
    static final ErrorClass QUALIFIED_VIEW = analysis(
            "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS",
            "428EK",
            "A temporary view is in no database, so {actualName} cannot be its name.");
    static final ErrorClass RECURSIVE_VIEW =
            analysis("RECURSIVE_VIEW", "42K0H", "The view {viewIdent} would read itself.");
    static final ErrorClass VIEW_ARITY = analysis(
            "CREATE_VIEW_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS",
            "21S01",
            "The view {viewName} names {expected} columns, but its query has {actual}.");
    static final ErrorClass VIEW_OF_PARAMETERS = analysis(
            "UNSUPPORTED_FEATURE.PARAMETER_MARKER_IN_UNEXPECTED_STATEMENT",
            "0A000",
            "A lasting view cannot have parameters.");
    static final ErrorClass NOT_A_TABLE =
            analysis("EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE", "42809", "{viewName} is a view, and this needs a table.");
    static final ErrorClass WRONG_KIND =
            analysis("WRONG_COMMAND_FOR_OBJECT_TYPE", "42809", "{objectName} is not a {requiredType}.");
    static final ErrorClass NOT_EMPTY =
            analysis("SCHEMA_NOT_EMPTY", "2BP01", "{schemaName} is not empty. Add CASCADE to drop what it holds too.");
    static final ErrorClass DROP_DEFAULT =
            analysis("UNSUPPORTED_FEATURE.DROP_DATABASE", "0A000", "{database} is always there.");
    static final ErrorClass NO_COLUMNS = analysis(
            "UNABLE_TO_INFER_SCHEMA",
            "42KD9",
            "The table {tableName} needs a list of columns, a query or the LOCATION of some files.");
    static final ErrorClass REPEATED_COLUMN =
            analysis("COLUMN_ALREADY_EXISTS", "42711", "The name `{columnName}` is used for more than one column.");
    static final ErrorClass UNKNOWN_COLUMN = analysis(
            "UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703", "The table has no column `{objectName}`. It has {proposal}.");
    static final ErrorClass NOT_A_PARTITION =
            analysis("NON_PARTITION_COLUMN", "42000", "The table is not partitioned by `{columnName}`.");
    static final ErrorClass TOO_FEW_COLUMNS = analysis(
            "INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS",
            "21S01",
            "The insert into {tableName} fills {tableColumns}, but its query has only {dataColumns}.");
    static final ErrorClass TOO_MANY_COLUMNS = analysis(
            "INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS",
            "21S01",
            "The insert into {tableName} fills {tableColumns}, but its query has {dataColumns}.");
    static final ErrorClass OTHER_LAYOUT = analysis(
            "_LEGACY_ERROR_TEMP_1163",
            "42000",
            "The table {tableName} is {existing}, so rows cannot be added to it as {given}.");

    private CommandErrors() {}
}
