package dev.firesteel.ui.diagnosis;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Gauge;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.Units;
import java.util.List;

/// How much of a job's time the garbage collector took, and in which way.
final class GcCheck {
    private static final double WARNING = 0.05;
    private static final double DANGER = 0.10;
    private static final long LONG_PAUSE_MILLIS = 1000;
    private static final double NEARLY_FULL = 0.85;
    private static final int SEVERAL = 3;
    private static final String MORE_HEAP =
            "Give the engine a larger heap (spark.driver.memory, or spark.executor.memory on a cluster)";

    private GcCheck() {}

    /// The worst job, or all together, since many short jobs can suffer together what none does alone.
    static Rating rate(List<JobRecord> jobs) {
        List<Tally> each = jobs.stream().map(JobRecord::total).toList();
        Tally worst = Tally.sum(each);
        for (Tally job : each) {
            if (level(job) != Level.OK && share(job) > share(worst)) worst = job;
        }
        boolean brief = level(worst) == Level.OK && share(worst) >= WARNING;
        return new Rating(
                "gc_time",
                "GC time",
                level(worst),
                share(worst),
                Units.percent(share(worst)),
                brief ? "of task time, but too brief to matter" : "of task time: warning from 5%, danger over 10%");
    }

    static void find(JobRecord job, List<Finding> found) {
        Tally total = job.total();
        Level level = level(total);
        if (level != Level.OK) {
            String cost = "Garbage collection took %s of the tasks' time (%s of %s)"
                    .formatted(
                            Units.percent(share(total)),
                            Units.millis((double) total.get(Metric.GC_MILLIS)),
                            Units.millis((double) total.millis()));
            long full = sum(job, Gauge.FULL_COLLECTIONS);
            if (full >= SEVERAL || sum(job, Gauge.FULL_MILLIS) > sum(job, Gauge.YOUNG_MILLIS)) {
                found.add(Finding.in(
                        job,
                        "gc_full",
                        level,
                        "Frequent full collections",
                        cost
                                + ", with %d full collections that took %s."
                                        .formatted(full, Units.millis((double) sum(job, Gauge.FULL_MILLIS))),
                        MORE_HEAP + ", cache less, or lower spark.memory.fraction so that operators spill sooner."));
            } else {
                found.add(
                        Finding.in(
                                job,
                                "gc_young",
                                level,
                                "Frequent young collections",
                                cost + ", with %d young collections.".formatted(sum(job, Gauge.YOUNG_COLLECTIONS)),
                                "Let the young generation be larger: add -Xms, or raise any -Xmn, in spark.driver.extraJavaOptions, and raise spark.driver.memory if the heap is small."));
            }
        }
        for (ExecutorSample executor : job.pressure()) {
            long old = executor.get(Gauge.OLD_GENERATION);
            long limit = executor.get(Gauge.OLD_GENERATION_LIMIT);
            if (limit > 0 && old > NEARLY_FULL * limit) {
                found.add(Finding.in(
                        job,
                        "gc_old_generation",
                        level == Level.DANGER ? level : Level.WARNING,
                        "The old generation is nearly full",
                        "After a collection, executor %s still held %s of its old generation's %s."
                                .formatted(executor.executor(), Units.bytes((double) old), Units.bytes((double) limit)),
                        MORE_HEAP + ", unpersist what is no longer needed, or lower spark.memory.fraction."));
            }
            long pause = executor.get(Gauge.LONGEST_PAUSE_MILLIS);
            if (pause > LONG_PAUSE_MILLIS) {
                found.add(
                        Finding.in(
                                job,
                                "gc_pause",
                                Level.WARNING,
                                "A pause of over a second",
                                "One collection stopped executor %s for %s."
                                        .formatted(executor.executor(), Units.millis((double) pause)),
                                "Use the default collector (G1) if spark.driver.extraJavaOptions names another, and check that the machine is not swapping. A heap that is nearly full also makes long pauses."));
            }
        }
    }

    /// A little lost time is only the heap growing to its working size.
    private static Level level(Tally tasks) {
        return tasks.get(Metric.GC_MILLIS) < Diagnosis.NOTICEABLE_MILLIS
                ? Level.OK
                : Level.of(share(tasks), WARNING, DANGER);
    }

    private static double share(Tally tasks) {
        return Math.min(1, (double) tasks.get(Metric.GC_MILLIS) / Math.max(1, tasks.millis()));
    }

    private static long sum(JobRecord job, Gauge gauge) {
        return job.pressure().stream()
                .mapToLong(executor -> executor.get(gauge))
                .sum();
    }
}
