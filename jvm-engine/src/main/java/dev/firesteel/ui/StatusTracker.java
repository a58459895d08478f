package dev.firesteel.ui;

import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.model.JobRecord;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The answers of PySpark's `StatusTracker`. Ids are listed newest first, and an unknown id gives null.
public final class StatusTracker {
    private final Monitor monitor;

    public record JobInfo(long jobId, List<Integer> stageIds, String status) {}

    public record StageInfo(
            int stageId,
            int currentAttemptId,
            String name,
            int numTasks,
            int numActiveTasks,
            int numCompletedTasks,
            int numFailedTasks) {}

    StatusTracker(Monitor monitor) {
        this.monitor = monitor;
    }

    /// @param group empty for the jobs without one
    public List<Long> jobsOfGroup(String group) {
        return jobs(job -> job.group().equals(group));
    }

    public List<Long> activeJobs() {
        return jobs(job -> job.state() == JobRecord.State.RUNNING);
    }

    public List<Integer> activeStages() {
        return monitor.state()
                .stages()
                .filter(each -> each.status().equals("ACTIVE"))
                .map(each -> each.stage().id())
                .toList();
    }

    public @Nullable JobInfo job(long id) {
        return monitor.state()
                .job(id)
                .map(job -> new JobInfo(
                        id, job.stages().stream().map(StageRecord::id).toList(), job.status()))
                .orElse(null);
    }

    public @Nullable StageInfo stage(long id) {
        return monitor.state()
                .stage(id)
                .map(found -> {
                    Tally total = found.stage().total();
                    return new StageInfo(
                            found.stage().id(),
                            0,
                            found.job().site().name(),
                            found.stage().taskCount(),
                            total.running(),
                            total.succeeded(),
                            total.failed());
                })
                .orElse(null);
    }

    private List<Long> jobs(Predicate<JobRecord> chosen) {
        return monitor.state().jobs().stream().filter(chosen).map(JobRecord::id).toList();
    }
}
