package dev.firesteel.error;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A kind of failure that user code can branch on: Spark's class name and SQLSTATE, with a message of our own.
///
/// @param template the message, with `{name}` where a parameter goes
public record ErrorClass(String name, String sqlState, Kind kind, String template) {
    /// Decides which Python exception is raised.
    public enum Kind {
        ANALYSIS,
        PARSE,
        ARITHMETIC,
        NUMBER_FORMAT,
        DATE_TIME,
        ARRAY_INDEX,
        NO_SUCH_ELEMENT,
        ILLEGAL_ARGUMENT,
        UNSUPPORTED,
        UPGRADE,
        /// A row's value is at fault.
        RUNTIME,
        /// The user's Python function failed.
        PYTHON,
        /// The surroundings are at fault: files, memory, workers.
        EXECUTION,
        CANCELLED
    }

    /// The exception for this class, given each parameter's name followed by its value.
    public QueryException with(@Nullable Object... namesAndValues) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            parameters.put(String.valueOf(namesAndValues[i]), String.valueOf(namesAndValues[i + 1]));
        }
        return new QueryException(this, parameters);
    }

    /// A class of mistakes that are found before a query runs.
    public static ErrorClass analysis(String name, String sqlState, String template) {
        return new ErrorClass(name, sqlState, Kind.ANALYSIS, template);
    }
}
