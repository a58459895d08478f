package dev.firesteel.ui.diagnosis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Gauge;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.StageRun;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CallSite;
import dev.firesteel.ui.model.ExecutorRecord;
import dev.firesteel.ui.model.JobRecord;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// The bounds of the checks, on records that no clock has touched.
final class DiagnosisTest {
    private static final Map<Gauge, Long> CALM = Map.of();

    @Test
    void gcTimeWarnsFromFivePercentAndIsADangerOverTen() {
        assertEquals(List.of(), findings(collecting(4999, CALM)));
        assertEquals(List.of("gc_young WARNING"), findings(collecting(5000, CALM)));
        assertEquals(List.of("gc_young WARNING"), findings(collecting(10_000, CALM)));
        assertEquals(List.of("gc_young DANGER"), findings(collecting(10_001, CALM)));
    }

    @Test
    void theKindsOfGcTroubleAreToldApart() {
        assertEquals(
                List.of("gc_full DANGER"),
                findings(collecting(20_000, Map.of(Gauge.FULL_COLLECTIONS, 9L, Gauge.FULL_MILLIS, 9000L))));
        assertEquals(List.of("gc_pause WARNING"), findings(collecting(0, Map.of(Gauge.LONGEST_PAUSE_MILLIS, 1001L))));
        assertEquals(
                List.of("gc_old_generation WARNING"),
                findings(collecting(0, Map.of(Gauge.OLD_GENERATION, 90L, Gauge.OLD_GENERATION_LIMIT, 100L))));
    }

    @Test
    void aLongTaskCountsOnlyIfItHeldUpItsStage() {
        assertEquals(List.of(), findings(tasks(5000, 3000, 3000, 1000, 1000, 500, 500, 250, 250, 250, 250)));
        assertEquals(List.of("skew WARNING"), findings(tasks(9000, 9000, 1000, 1000, 1000)));
        assertEquals(List.of("skew DANGER"), findings(tasks(9000, 9000, 100, 100, 100, 100, 100, 100)));
        assertEquals(List.of(), findings(tasks(900, 900, 1, 1, 1, 1, 1, 1)));
    }

    @Test
    void spillIsFrequentOnceHalfOfAStagesTasksSpill() {
        Metrics spills = task(10, Metric.SPILLED_DISK_BYTES, 1);
        Metrics fits = task(10, Metric.SPILLED_DISK_BYTES, 0);
        assertEquals(List.of("spill WARNING"), findings(job(20, CALM, List.of(spills, fits, fits, fits))));
        assertEquals(List.of("spill DANGER"), findings(job(20, CALM, List.of(spills, spills, fits, fits))));
    }

    @Test
    void storageWarnsFromSeventyPercentAndIsADangerOverEightyFive() {
        assertEquals(
                List.of(Level.OK, Level.WARNING, Level.WARNING, Level.DANGER),
                Stream.of(69L, 70L, 85L, 86L)
                        .map(used -> CacheChecks.rate(
                                        state(List.of(), Map.of(Gauge.STORAGE, used, Gauge.CAPACITY, 100L)))
                                .level())
                        .toList());
    }

    /// Two tasks of 50 s each.
    private static JobRecord collecting(long gcMillis, Map<Gauge, Long> gauges) {
        return job(
                50_000, gauges, List.of(task(50_000, Metric.GC_MILLIS, gcMillis), task(50_000, Metric.GC_MILLIS, 0)));
    }

    private static JobRecord tasks(long stageMillis, long... millis) {
        return job(
                stageMillis,
                CALM,
                Arrays.stream(millis)
                        .mapToObj(each -> task(each, Metric.ROWS, 1))
                        .toList());
    }

    private static Metrics task(long millis, Metric metric, long count) {
        Metrics metrics = new Metrics();
        metrics.add(Metric.NANOS, millis * 1_000_000);
        metrics.add(metric, count);
        return metrics;
    }

    private static JobRecord job(long millis, Map<Gauge, Long> gauges, List<Metrics> tasks) {
        StageRun run = new Profile().startStage(0, tasks.size(), 2, List.of());
        for (Metrics task : tasks) run.endTask(run.startTask(0, 0, Profile.DRIVER), task, null);
        StageRecord stage = new StageRecord(
                0, tasks.size(), 2, List.of(), 0, millis, run.snapshot().executors(), List.of());
        return new JobRecord(
                0,
                new CallSite("", ""),
                "",
                "",
                List.of(),
                "",
                0,
                millis,
                JobRecord.State.SUCCEEDED,
                "",
                List.of(stage),
                List.of(),
                List.of(),
                List.of(new ExecutorSample(Profile.DRIVER, 0, gauges)));
    }

    private static AppState state(List<JobRecord> jobs, Map<Gauge, Long> gauges) {
        ExecutorRecord driver =
                new ExecutorRecord(Profile.DRIVER, List.of(new ExecutorSample(Profile.DRIVER, 0, gauges)), Tally.NONE);
        return new AppState(
                new AppRecord("", "", "", 0, 0, Map.of(), Map.of()), true, 0, jobs, 0, List.of(driver), List.of());
    }

    private static List<String> findings(JobRecord job) {
        return Diagnosis.of(state(List.of(job), CALM)).findings().stream()
                .map(each -> each.kind() + " " + each.level())
                .toList();
    }
}
