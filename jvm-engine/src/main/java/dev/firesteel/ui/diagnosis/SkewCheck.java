package dev.firesteel.ui.diagnosis;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Profile;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.metrics.TaskRecord;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Whether one task held up its stage, and which key it had.
///
/// A stage is cut into long tasks first and short ones last on purpose, so that its threads end together. A task that
/// is long beside the mean therefore counts only if the other threads stood idle while it ran.
final class SkewCheck {
    private static final double WARNING = 2;
    private static final double DANGER = 5;

    /// The least part of a stage's time that its longest task must have run alone, were the rest spread evenly.
    private static final double ALONE = 0.4;

    private SkewCheck() {}

    static Rating rate(List<JobRecord> jobs) {
        double worst = jobs.stream()
                .flatMap(job -> job.stages().stream())
                .mapToDouble(SkewCheck::ratio)
                .max()
                .orElse(1);
        return new Rating(
                "task_skew",
                "Longest task",
                Level.of(worst, WARNING, DANGER),
                worst,
                worst == 1 ? "even" : Units.times(worst),
                "against the mean: warning from 2×, danger over 5×");
    }

    static void find(JobRecord job, List<Finding> found) {
        for (StageRecord stage : job.stages()) {
            if (!isHeldUp(stage)) continue;
            Tally total = stage.total();
            Level level = Level.of(ratio(stage), WARNING, DANGER);
            String evidence = "The longest of stage %d's %d tasks took %s, %s the mean."
                    .formatted(
                            stage.id(),
                            total.ended(),
                            Units.millis(total.longestNanos() / 1e6),
                            Units.times(ratio(stage)));
            Profile.HotKey key = keyOf(job, stage);
            if (key != null) {
                found.add(
                        Finding.in(
                                job,
                                "skewed_key",
                                level == Level.OK ? Level.WARNING : level,
                                "One key has much of the data",
                                "About %s of the %s rows have %s = %s. %s"
                                        .formatted(
                                                Units.percent((double) key.rows() / key.allRows()),
                                                Units.count((double) key.allRows()),
                                                key.columns().replaceAll("#\\d+L?", ""),
                                                key.value(),
                                                evidence),
                                "If that value is a placeholder, filter it out first. Otherwise handle it apart, or add a second column (a salt) to the key, so that its rows spread over tasks."));
            } else if (level != Level.OK) {
                found.add(
                        Finding.in(
                                job,
                                "skew",
                                level,
                                "One task held up its stage",
                                evidence,
                                "Even out the work: call repartition() before this step, and split any large compressed file, which one task must read whole."));
            }
        }
    }

    /// The longest task against the mean; 1 if it held nothing up.
    private static double ratio(StageRecord stage) {
        Tally total = stage.total();
        return isHeldUp(stage) ? (double) total.longestNanos() * total.ended() / total.get(Metric.NANOS) : 1;
    }

    private static boolean isHeldUp(StageRecord stage) {
        Tally total = stage.total();
        if (stage.finishedAt() == 0 || total.killed() > 0) return false;
        double longest = total.longestNanos() / 1e6;
        double others = (total.millis() - longest) / Math.max(1, stage.threads() - 1);
        return longest >= Diagnosis.NOTICEABLE_MILLIS
                && longest - others >= ALONE * (stage.finishedAt() - stage.startedAt());
    }

    /// The hot key whose rows the longest task read, if there is one.
    private static Profile.@Nullable HotKey keyOf(JobRecord job, StageRecord stage) {
        long read = stage.tasks().stream()
                .max(Comparator.comparingLong(TaskRecord::millis))
                .map(task -> task.metrics().get(Metric.SHUFFLE_READ_ROWS))
                .orElse(stage.total().get(Metric.SHUFFLE_READ_ROWS));
        return job.plan().stream()
                .flatMap(operator -> Stream.ofNullable(operator.hotKey()))
                .filter(key -> 4 * read >= 3 * key.rows())
                .max(Comparator.comparingLong(Profile.HotKey::rows))
                .orElse(null);
    }
}
