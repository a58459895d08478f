package dev.firesteel.api;

import dev.firesteel.ui.LiveJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// The queries that are running, so that one thread can cancel another's.
///
/// A query carries the local properties that its caller had when the [QueryExecution] was made.
public final class Jobs {

    private static final ScopedValue<Map<String, String>> PROPERTIES = ScopedValue.newInstance();

    /// Guarded by `this`, so that an interrupt cannot reach a thread that has gone on to other work.
    private final List<Job> running = new ArrayList<>();

    private long started;

    private record Job(long id, SparkSession session, Map<String, String> properties, Thread thread) {}

    Jobs() {}

    /// Runs `work`, whose queries all carry these local properties.
    public static <T, X extends Throwable> T withProperties(
            Map<String, String> properties, ScopedValue.CallableOp<T, X> work) throws X {
        return ScopedValue.where(PROPERTIES, properties).call(work);
    }

    static Map<String, String> callersProperties() {
        return PROPERTIES.orElse(Map.of());
    }

    /// The caller's properties, for queries that run this SQL text.
    static Map<String, String> callersProperties(String statement) {
        if (statement.isEmpty()) return callersProperties();
        Map<String, String> properties = new HashMap<>(callersProperties());
        properties.put(LiveJob.STATEMENT, statement);
        return properties;
    }

    /// Runs a query, which has to stop when its thread is interrupted.
    void run(SparkSession session, LiveJob.Work work, Runnable query) {
        Job job;
        synchronized (this) {
            job = new Job(started++, session, work.properties(), Thread.currentThread());
            running.add(job);
        }
        LiveJob watched = session.sparkContext().monitor().start(job.id, work);
        try {
            query.run();
            watched.end(null);
        } catch (RuntimeException | Error failure) {
            watched.end(failure);
            throw failure;
        } finally {
            synchronized (this) {
                if (!running.remove(job)) {
                    boolean _ = Thread.interrupted();
                }
            }
        }
    }

    /// Like the other ways to cancel, this gives the ids of the queries that it found.
    public List<String> cancelAll() {
        return cancel(_ -> true);
    }

    List<String> cancelJob(long id) {
        return cancel(job -> job.id == id);
    }

    public List<String> cancelGroup(String group) {
        return cancel(job -> group.equals(job.properties.get(LiveJob.GROUP)));
    }

    public List<String> cancelTag(String tag) {
        return cancel(
                job -> List.of(job.properties.getOrDefault(LiveJob.TAGS, "").split(","))
                        .contains(tag));
    }

    public List<String> cancelSession(SparkSession session) {
        return cancel(job -> job.session == session);
    }

    private synchronized List<String> cancel(Predicate<Job> chosen) {
        List<Job> found = running.stream().filter(chosen).toList();
        running.removeAll(found);
        for (Job job : found) job.thread.interrupt();
        return found.stream().map(job -> Long.toString(job.id)).toList();
    }
}
