package dev.firesteel.error;

import java.util.Collections;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A failure that is the query's, the data's or the machine's fault, not ours.
///
/// On the engine's own threads it has no stack trace, and it formats its message on demand, so `try_` functions can
/// afford one for each bad row.
public final class QueryException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    private final transient ErrorClass errorClass;
    private final transient Map<String, String> parameters;

    QueryException(ErrorClass errorClass, Map<String, String> parameters) {
        this.errorClass = errorClass;
        this.parameters = parameters;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    public Map<String, String> parameters() {
        return Collections.unmodifiableMap(parameters);
    }

    public QueryException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    @Override
    public String getMessage() {
        String text = PLACEHOLDER
                .matcher(errorClass.template())
                .replaceAll(match -> Matcher.quoteReplacement(parameters.getOrDefault(match.group(1), match.group())));
        return "[" + errorClass.name() + "] " + text + " SQLSTATE: " + errorClass.sqlState();
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return Thread.currentThread().isDaemon() ? this : super.fillInStackTrace();
    }
}
