package dev.firesteel.python.worker;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.PythonFunction;
import java.util.List;
import java.util.stream.Collectors;

/// How running a Python function can fail.
final class WorkerErrors {
    private static final ErrorClass CANNOT_START = new ErrorClass(
            "PYTHON_WORKER_CANNOT_START", "38000", ErrorClass.Kind.EXECUTION, "No Python worker could start: {cause}.");
    private static final ErrorClass CRASHED = new ErrorClass(
            "PYTHON_WORKER_CRASHED", "38000", ErrorClass.Kind.PYTHON, "The Python worker that ran {functions} {fate}");

    private WorkerErrors() {}

    static QueryException cannotStart(String cause) {
        return CANNOT_START.with("cause", cause);
    }

    static QueryException crashed(List<PythonFunction> functions, String fate) {
        String names = functions.stream()
                .map(function -> "`" + function.name() + "`")
                .distinct()
                .collect(Collectors.joining(", "));
        return CRASHED.with("functions", names, "fate", fate);
    }

    /// @param report the condition, and from the second line on the message
    static QueryException reported(String report) {
        String[] parts = report.split("\n", 2);
        return new ErrorClass(parts[0], "38000", ErrorClass.Kind.PYTHON, "{message}").with("message", parts[1]);
    }
}
