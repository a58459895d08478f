package dev.firesteel.ui;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.error.Warnings;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.planner.CachedTable;
import dev.firesteel.ui.diagnosis.Diagnosis;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.Applications;
import dev.firesteel.ui.web.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/// Watches the running application: keeps its jobs, samples its memory, writes its event log and serves its pages.
///
/// A query's thread only enters its job in a map, and takes none of this object's locks. The rest is done by the
/// monitor's own thread or by a reader's, so trouble here can neither slow nor fail a query. That thread does nothing
/// at first, which leaves the processor to the start of the program.
public final class Monitor implements Applications, AutoCloseable {
    private static final long FIRST_MILLIS = 2000;
    private static final long TICK_MILLIS = 250;

    /// Between samples while no job runs.
    private static final long IDLE_MILLIS = 2000;

    /// How long a job runs before it gets a progress bar.
    private static final long PATIENCE_MILLIS = 1500;

    /// What the monitor needs of the engine.
    public interface Watched {
        List<ExecutorSample> samples();

        List<Cached> cached();

        /// Returns false if the job is not running.
        boolean cancel(long job);
    }

    /// @param properties the local properties of the call that cached it
    public record Cached(int id, LogicalPlan plan, CachedTable table, Map<String, String> properties) {}

    /// @param stage how many the job has started
    public record Progress(String label, long millis, int stage, int done, int tasks) {}

    private final String id;
    private final long startedAt;
    private final Settings settings;
    private final Watched engine;
    private final ThreadFactory threads;
    private final NavigableMap<Long, LiveJob> live = new ConcurrentSkipListMap<>();
    private volatile boolean closed;

    // Guarded by `this`.
    private @Nullable Recording recording;
    private @Nullable WebServer server;
    private boolean triedToServe;

    /// @param threads makes daemon threads with stacks for deep plans
    public Monitor(String id, long startedAt, Settings settings, Watched engine, ThreadFactory threads) {
        this.id = id;
        this.startedAt = startedAt;
        this.settings = settings;
        this.engine = engine;
        this.threads = threads;
        threads.newThread(this::watch).start();
    }

    public LiveJob start(long job, LiveJob.Work work) {
        LiveJob started = new LiveJob(job, work);
        live.put(job, started);
        return started;
    }

    /// Takes a sample of an executor in another JVM.
    public synchronized void record(ExecutorSample sample) {
        recording().add(sample);
    }

    /// Starts the web server, if it has not started yet. Null if it is turned off, or could not start.
    public synchronized @Nullable String url() {
        if (!triedToServe && !closed && settings.get(Keys.UI)) {
            triedToServe = true;
            try {
                server = WebServer.start(this, settings, threads);
            } catch (IOException | RuntimeException failure) {
                Warnings.say("There is no web UI: " + failure.getMessage());
            }
        }
        return server == null ? null : server.url();
    }

    public synchronized AppState state() {
        catchUp();
        return recording().state(live.values());
    }

    public Diagnosis diagnose() {
        return Diagnosis.of(state());
    }

    public StatusTracker statusTracker() {
        return new StatusTracker(this);
    }

    /// Of the oldest job that has run for long enough to deserve a bar.
    public @Nullable Progress progress() {
        for (LiveJob job : live.values()) {
            if (!job.hasEnded() && System.currentTimeMillis() - job.startedAt() >= PATIENCE_MILLIS)
                return job.progress();
        }
        return null;
    }

    /// Returns once there is [#progress], or the monitor is closed.
    public void awaitProgress() throws InterruptedException {
        while (!closed && progress() == null) Thread.sleep(TICK_MILLIS);
    }

    /// Makes records of the jobs that have ended, and so lets go of their plans and data.
    public synchronized void catchUp() {
        if (closed) return;
        List<Long> ended = live.entrySet().stream()
                .filter(job -> job.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .toList();
        Recording kept = recording();
        if (kept.millisSinceSample() >= (!ended.isEmpty() ? 0 : live.isEmpty() ? IDLE_MILLIS : TICK_MILLIS / 2))
            engine.samples().forEach(kept::add);
        for (long job : ended) kept.add(Objects.requireNonNull(live.remove(job)));
        kept.update(engine.cached(), live.values());
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public synchronized List<AppRecord> list() {
        return List.of(recording().app());
    }

    @Override
    public Optional<AppState> find(String wanted) {
        return wanted.equals(id) ? Optional.of(state()) : Optional.empty();
    }

    @Override
    public boolean cancel(long job) {
        return engine.cancel(job);
    }

    @Override
    public synchronized void close() {
        if (closed) return;
        if (settings.get(Keys.EVENT_LOG)) {
            guarded(() -> {
                catchUp();
                recording().end(live.values());
            });
        }
        closed = true;
        if (server != null) server.close();
    }

    private Recording recording() {
        if (recording == null) recording = new Recording(id, startedAt, settings);
        return recording;
    }

    private void watch() {
        try {
            Thread.sleep(FIRST_MILLIS);
            guarded(this::url);
            while (!closed) {
                guarded(this::catchUp);
                Thread.sleep(TICK_MILLIS);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    static void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | StackOverflowError failure) {
            Warnings.say("The web UI's records are incomplete: " + failure);
        } catch (OutOfMemoryError _) {
            // The query that took the memory reports it.
        }
    }
}
