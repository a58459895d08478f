package dev.firesteel.api.gateway;

import dev.firesteel.api.Jobs;
import dev.firesteel.api.LargeStack;
import dev.firesteel.api.SparkContext;
import dev.firesteel.config.Settings;
import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.type.Json;
import dev.firesteel.ui.History;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Py4J's entry point. Every call from Python comes through [#call], as `firesteel/_remote.py` sends it.
///
/// Py4J's own object model would cost a round trip for each list element, each Column operator and each dropped handle.
public final class Engine {
    private static final int FRAMES_SHOWN = 8;
    private static final ErrorClass OUT_OF_MEMORY = new ErrorClass(
            "UNABLE_TO_ACQUIRE_MEMORY",
            "53200",
            ErrorClass.Kind.EXECUTION,
            "The engine ran out of memory. Start the session with a larger \"spark.driver.memory\".");

    private final Handles handles = new Handles(this);
    /// The thread of each call in progress. Guarded by itself, so that an interrupt cannot reach a later call.
    private final Map<Long, Thread> running = new HashMap<>();

    /// Calls a public method of an object that Python has a handle on.
    ///
    /// @param request `[call id, [handles to release], handle, method, [arguments], {local properties}]`
    /// @return `[true, result]` or `[false, [kind, message, condition, SQLSTATE, parameters]]`
    public String call(String request) {
        Items parts = new Items(Json.parse(request));
        long id = parts.whole(0);
        parts.items(1).list(Long.class).forEach(handles::release);
        synchronized (running) {
            running.put(id, Thread.currentThread());
        }
        Wire wire = new Wire(handles, handles.get(parts.whole(2)));
        try {
            return Jobs.withProperties(parts.texts(5), () -> reply(true, wire.call(parts.text(3), parts.items(4))));
        } catch (Throwable failure) {
            return reply(false, wire.encode(describe(failure)));
        } finally {
            synchronized (running) {
                running.remove(id);
                boolean _ = Thread.interrupted();
            }
        }
    }

    /// Interrupts a call, unless it has ended. A query stops when its thread is interrupted.
    public void cancel(long id) {
        synchronized (running) {
            Thread thread = running.get(id);
            if (thread != null) thread.interrupt();
        }
    }

    /// Starts the engine proper, which lives until the process ends.
    public SparkContext start(Map<String, String> settings, String applicationId, long startedAt) {
        SparkContext context = new SparkContext(settings, applicationId, startedAt);
        Runtime.getRuntime().addShutdownHook(LargeStack.thread("shutdown", context::close));
        return context;
    }

    /// Serves the event logs of a folder until the process ends, and returns the address of their pages.
    public String history(String folder, Map<String, String> settings) {
        return History.serve(folder, new Settings(settings), work -> LargeStack.thread("history", work));
    }

    private static String reply(boolean succeeded, @Nullable Object content) {
        return Json.write(Arrays.asList(succeeded, content));
    }

    private static List<Object> describe(Throwable failure) {
        return switch (failure) {
            case QueryException error -> {
                ErrorClass kind = error.errorClass();
                yield List.of(kind.kind(), error.getMessage(), kind.name(), kind.sqlState(), error.parameters());
            }
            case InterruptedException _ -> describe(CommonErrors.cancelled());
            case OutOfMemoryError _ -> describe(OUT_OF_MEMORY.with());
            case StackOverflowError _ -> describe(CommonErrors.limitExceeded("The query's depth", "a 512 MB stack"));
            default -> List.of("BUG", bugReport(failure), "INTERNAL_ERROR", "XX000", Map.of());
        };
    }

    /// The one kind of error that shows JVM frames, since they are what a fix starts from.
    private static String bugReport(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) root = root.getCause();
        return Arrays.stream(root.getStackTrace())
                .limit(FRAMES_SHOWN)
                .map(frame -> "\n  at " + frame)
                .collect(Collectors.joining("", "[INTERNAL_ERROR] This is a bug in Firesteel: " + root, ""));
    }
}
