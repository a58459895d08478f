package dev.firesteel.ui;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Profile;
import dev.firesteel.plan.LogicalText;
import dev.firesteel.storage.CachedRows;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CacheRecord;
import dev.firesteel.ui.model.JobRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The records of the running application, kept in its ledger and written to its event log. For one thread at a time.
final class Recording {
    /// Between entries in the log for what changes all the time.
    private static final long SAMPLE_MILLIS = 1000;

    private static final long RUNNING_JOB_MILLIS = 5000;

    private final AppRecord app;
    private final Redaction redaction;
    private final Ledger ledger;
    private final EventLog log;
    private final Map<String, ExecutorSample> unlogged = new TreeMap<>();
    private List<CacheRecord> caches = List.of();
    private long sampledAt;
    private long samplesLoggedAt;
    private long jobsLoggedAt;

    Recording(String id, long startedAt, Settings settings) {
        redaction = Redaction.of(settings);
        ledger = new Ledger(settings);
        Map<String, String> given = new HashMap<>(settings.given());
        given.put("spark.app.id", id);
        app = new AppRecord(
                id,
                settings.get(Keys.APP_NAME),
                System.getProperty("user.name"),
                startedAt,
                0,
                redaction.values(given),
                redaction.values(System.getProperties()));
        log = new EventLog(settings, id);
        log.write(EventLog.APPLICATION, app);
    }

    AppRecord app() {
        return app;
    }

    long millisSinceSample() {
        return System.currentTimeMillis() - sampledAt;
    }

    void add(ExecutorSample sample) {
        if (sample.executor().equals(Profile.DRIVER)) sampledAt = sample.time();
        ledger.add(sample);
        unlogged.merge(sample.executor(), sample, ExecutorSample::peaksWith);
    }

    void add(LiveJob ended) {
        JobRecord job = ended.record(redaction, ledger);
        ledger.add(job);
        log.write(EventLog.JOB, job);
    }

    void update(List<Monitor.Cached> cached, Collection<LiveJob> running) {
        List<CacheRecord> current = cached.stream().map(this::record).toList();
        if (!current.equals(caches)) log.write(EventLog.CACHES, current);
        caches = current;
        long now = System.currentTimeMillis();
        if (now - samplesLoggedAt >= SAMPLE_MILLIS) {
            samplesLoggedAt = now;
            logSamples();
        }
        // If the program is killed, these say what it was doing.
        if (now - jobsLoggedAt >= RUNNING_JOB_MILLIS && log.isOpen() && !running.isEmpty()) {
            jobsLoggedAt = now;
            for (JobRecord job : records(running)) {
                if (job.state() == JobRecord.State.RUNNING) log.write(EventLog.JOB, job.withoutTasks());
            }
        }
        log.flush();
    }

    AppState state(Collection<LiveJob> running) {
        return ledger.state(app, true, records(running), caches);
    }

    void end(Collection<LiveJob> running) {
        records(running).forEach(job -> log.write(EventLog.JOB, job));
        logSamples();
        log.write(EventLog.APPLICATION, app.ended(System.currentTimeMillis()));
        log.close();
    }

    private void logSamples() {
        unlogged.values().forEach(sample -> log.write(EventLog.SAMPLE, sample));
        unlogged.clear();
    }

    private List<JobRecord> records(Collection<LiveJob> running) {
        return running.stream().map(job -> job.record(redaction, ledger)).toList();
    }

    private CacheRecord record(Monitor.Cached cached) {
        String name = caches.stream()
                .filter(known -> known.id() == cached.id())
                .map(CacheRecord::name)
                .findFirst()
                .orElseGet(() -> PlanCapture.cut(LogicalText.label(cached.plan()), 200));
        CachedRows rows = cached.table().rows();
        return new CacheRecord(
                cached.id(),
                name,
                LiveJob.site(cached.properties(), redaction),
                cached.table().level(),
                cached.table().reads(),
                rows == null ? 0 : rows.partitions(),
                rows == null ? 0 : rows.wholePartitions(),
                rows == null ? 0 : rows.bytes(true),
                rows == null ? 0 : rows.bytes(false));
    }
}
