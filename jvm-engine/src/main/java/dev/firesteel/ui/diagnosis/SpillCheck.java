package dev.firesteel.ui.diagnosis;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.Units;
import java.util.Comparator;
import java.util.List;

/// Whether rows went to disk for lack of memory. That is frequent if half the tasks of a stage did it, and several.
final class SpillCheck {
    private static final int SEVERAL = 2;

    private SpillCheck() {}

    static Rating rate(List<JobRecord> jobs) {
        Level level = jobs.stream()
                .map(SpillCheck::level)
                .max(Comparator.naturalOrder())
                .orElse(Level.OK);
        String text = switch (level) {
            case OK -> "none";
            case WARNING -> "occasional";
            case DANGER -> "frequent";
        };
        double bytes = jobs.stream().mapToDouble(SpillCheck::bytes).sum();
        return new Rating(
                "disk_spill",
                "Disk spill",
                level,
                bytes,
                text,
                "warning if occasional, danger if half a stage's tasks spill");
    }

    static void find(JobRecord job, List<Finding> found) {
        Level level = level(job);
        if (level == Level.OK) return;
        String culprit = job.plan().stream()
                .filter(operator -> operator.metrics().get(Metric.SPILLED_DISK_BYTES) > 0)
                .max(Comparator.comparingLong(operator -> operator.metrics().get(Metric.SPILLED_DISK_BYTES)))
                .map(operator -> " Most came from " + operator.name() + ".")
                .orElse("");
        Tally total = job.total();
        found.add(
                Finding.in(
                        job,
                        "spill",
                        level,
                        "Rows spilled to disk",
                        "%d of %d tasks spilled, and %s went to disk.%s"
                                .formatted(total.spilled(), total.ended(), Units.bytes(bytes(job)), culprit),
                        "Filter and drop columns earlier, or give the engine more memory (spark.driver.memory, spark.memory.fraction, spark.memory.offHeap.size)."));
    }

    /// The driver spills too, between stages, and only the operators count that.
    private static double bytes(JobRecord job) {
        long byOperators = job.plan().stream()
                .mapToLong(operator -> operator.metrics().get(Metric.SPILLED_DISK_BYTES))
                .sum();
        return (double) Math.max(byOperators, job.total().get(Metric.SPILLED_DISK_BYTES));
    }

    private static Level level(JobRecord job) {
        boolean frequent = job.stages().stream()
                .map(StageRecord::total)
                .anyMatch(tasks -> tasks.spilled() >= SEVERAL && 2 * tasks.spilled() >= tasks.ended());
        return frequent ? Level.DANGER : bytes(job) > 0 ? Level.WARNING : Level.OK;
    }
}
