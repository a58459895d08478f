package dev.firesteel.function;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import java.util.stream.Collectors;

/// Calls that are refused during analysis.
final class FunctionErrors {
    private static final ErrorClass WRONG_COUNT = new ErrorClass(
            "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
            "42605",
            Kind.ANALYSIS,
            "{functionName} takes {expectedNum} arguments, not {actualNum}.");
    private static final ErrorClass WRONG_TYPE = new ErrorClass(
            "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
            "42K09",
            Kind.ANALYSIS,
            "Argument {paramIndex} of {sqlExpr} must be {requiredType}, not {inputType}.");
    private static final ErrorClass NOT_CONSTANT = new ErrorClass(
            "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
            "42K09",
            Kind.ANALYSIS,
            "Argument {inputName} of {sqlExpr} must be a constant.");

    private FunctionErrors() {}

    static QueryException wrongCount(Invocation call, int least, int most) {
        String expected =
                least == most ? "" + least : most == Integer.MAX_VALUE ? least + " or more" : least + " to " + most;
        return WRONG_COUNT.with(
                "functionName", "`" + call.name() + "`", "expectedNum", expected, "actualNum", call.size());
    }

    static QueryException wrongType(Invocation call, int index, String required) {
        return WRONG_TYPE.with(
                "paramIndex", index + 1,
                "sqlExpr", "`" + call.name() + "`",
                "requiredType", "\"" + required + "\"",
                "inputType", "\"" + call.type(index).sql() + "\"");
    }

    static QueryException mismatch(Invocation call, String subclass, String reason) {
        String types =
                call.arguments().stream().map(argument -> argument.type().sql()).collect(Collectors.joining(", "));
        return new ErrorClass(
                        "DATATYPE_MISMATCH." + subclass,
                        "42K09",
                        Kind.ANALYSIS,
                        "{sqlExpr} cannot be applied to ({dataType}): {reason}.")
                .with("sqlExpr", "`" + call.name().replace("$", "") + "`", "dataType", types, "reason", reason);
    }

    static QueryException notConstant(Invocation call, int index) {
        return NOT_CONSTANT.with("inputName", index + 1, "sqlExpr", "`" + call.name() + "`");
    }
}
