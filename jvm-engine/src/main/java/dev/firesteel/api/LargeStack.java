package dev.firesteel.api;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/// Threads for the passes that recurse over a plan, which may be thousands of nodes deep.
///
/// A stack takes memory only as far as it is used, so its size costs nothing for ordinary queries.
public final class LargeStack {
    private static final long BYTES = 512L << 20;

    private LargeStack() {}

    /// A daemon thread that has not been started.
    public static Thread thread(String name, Runnable work) {
        Thread thread = new Deep(name, work);
        thread.setDaemon(true);
        return thread;
    }

    /// Runs `work` on this thread if it has a large stack, else on one that does. An interrupt is passed on.
    static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof Deep) return work.get();
        FutureTask<T> task = new FutureTask<>(work::get);
        thread("query", task).start();
        try {
            return task.get();
        } catch (InterruptedException _) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw CommonErrors.cancelled();
        } catch (ExecutionException failure) {
            // It has no frames of its own, and those of the caller show a Java application's line.
            if (failure.getCause() instanceof QueryException error) error.setStackTrace(failure.getStackTrace());
            if (failure.getCause() instanceof RuntimeException cause) throw cause;
            throw new IllegalStateException(failure.getCause());
        }
    }

    private static final class Deep extends Thread {
        Deep(String name, Runnable work) {
            super(null, work, name, BYTES);
        }
    }
}
