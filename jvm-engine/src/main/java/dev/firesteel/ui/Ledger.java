package dev.firesteel.ui;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Gauge;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CacheRecord;
import dev.firesteel.ui.model.ExecutorRecord;
import dev.firesteel.ui.model.JobRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/// The bounded memory of one application. The running engine and a replayed log fill it alike, from one thread at a
/// time.
final class Ledger {
    /// For each executor. Beyond so many, the older half is thinned, so that the samples still span the whole run.
    private static final int MOST_SAMPLES = 1200;

    /// Of all jobs' plans and stages together.
    private static final int MOST_PARTS = 100_000;

    private final int mostJobs;
    private final int mostTasks;
    private final NavigableMap<Long, JobRecord> jobs = new TreeMap<>();

    /// The jobs that still list their tasks.
    private final NavigableSet<Long> detailed = new TreeSet<>();

    private final Map<String, List<ExecutorSample>> samples = new TreeMap<>();
    private final Map<String, Tally> totals = new HashMap<>();
    private long tasks;
    private long parts;
    private long forgotten;

    Ledger(Settings settings) {
        mostJobs = settings.get(Keys.RETAINED_JOBS);
        mostTasks = settings.get(Keys.RETAINED_TASKS);
    }

    /// Keeps a job that has ended. The oldest jobs lose their tasks first, and are forgotten later.
    void add(JobRecord job) {
        jobs.put(job.id(), job);
        detailed.add(job.id());
        count(job, 1);
        addTotals(job, totals);
        while (tasks > mostTasks && detailed.size() > 1) {
            JobRecord oldest = Objects.requireNonNull(jobs.get(detailed.removeFirst()));
            count(oldest, -1);
            count(oldest.withoutTasks(), 1);
            jobs.put(oldest.id(), oldest.withoutTasks());
        }
        while (jobs.size() > mostJobs || (parts > MOST_PARTS && jobs.size() > 1)) {
            JobRecord oldest = jobs.pollFirstEntry().getValue();
            detailed.remove(oldest.id());
            count(oldest, -1);
            forgotten++;
        }
    }

    void add(ExecutorSample sample) {
        List<ExecutorSample> series = samples.computeIfAbsent(sample.executor(), _ -> new ArrayList<>());
        series.add(sample);
        if (series.size() <= MOST_SAMPLES) return;
        // The first stays, as the time at which the executor came.
        for (int at = 1; at < MOST_SAMPLES / 4; at++)
            series.set(at, series.get(at).peaksWith(series.remove(at + 1)));
    }

    /// For each executor, the peaks of its gauges since a time, and by how much its counts have grown.
    List<ExecutorSample> since(long time) {
        List<ExecutorSample> result = new ArrayList<>();
        for (List<ExecutorSample> series : samples.values()) {
            int first = series.size();
            while (first > 0 && series.get(first - 1).time() > time) first--;
            if (first == series.size()) continue;
            ExecutorSample peaks = series.subList(first, series.size()).stream()
                    .reduce(ExecutorSample::peaksWith)
                    .orElseThrow();
            Map<Gauge, Long> gauges = new EnumMap<>(Gauge.class);
            for (Gauge gauge : Gauge.values()) {
                long before =
                        gauge.isCount() && first > 0 ? series.get(first - 1).get(gauge) : 0;
                gauges.put(gauge, peaks.get(gauge) - before);
            }
            result.add(new ExecutorSample(peaks.executor(), peaks.time(), gauges));
        }
        return result;
    }

    /// @param unended the jobs that have not been added, since they have not ended
    AppState state(AppRecord app, boolean live, Collection<JobRecord> unended, List<CacheRecord> caches) {
        NavigableMap<Long, JobRecord> all = new TreeMap<>(jobs);
        Map<String, Tally> sums = new TreeMap<>(totals);
        for (JobRecord job : unended) {
            all.put(job.id(), job);
            addTotals(job, sums);
        }
        samples.keySet().forEach(id -> sums.putIfAbsent(id, Tally.NONE));
        List<ExecutorRecord> executors = new ArrayList<>();
        sums.forEach((id, sum) ->
                executors.add(new ExecutorRecord(id, List.copyOf(samples.getOrDefault(id, List.of())), sum)));
        long updatedAt = Math.max(app.startedAt(), app.endedAt());
        for (ExecutorRecord executor : executors)
            updatedAt = Math.max(updatedAt, executor.latest().time());
        return new AppState(
                app, live, updatedAt, List.copyOf(all.descendingMap().values()), forgotten, executors, caches);
    }

    private void count(JobRecord job, int sign) {
        parts += sign * ((long) job.plan().size() + job.stages().size());
        for (StageRecord stage : job.stages())
            tasks += (long) sign * stage.tasks().size();
    }

    private static void addTotals(JobRecord job, Map<String, Tally> sums) {
        for (StageRecord stage : job.stages()) stage.executors().forEach((id, sum) -> sums.merge(id, sum, Tally::plus));
    }
}
