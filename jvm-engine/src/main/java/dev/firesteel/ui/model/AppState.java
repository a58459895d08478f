package dev.firesteel.ui.model;

import dev.firesteel.metrics.StageRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// All that is known of an application at one moment, whether it is running or was read from a log.
///
/// @param live whether it runs in this engine
/// @param jobs the newest first
/// @param forgottenJobs how many older ones are no longer kept
public record AppState(
        AppRecord app,
        boolean live,
        long updatedAt,
        List<JobRecord> jobs,
        long forgottenJobs,
        List<ExecutorRecord> executors,
        List<CacheRecord> caches) {
    private static final long SILENT_MILLIS = 10_000;

    public record StageOfJob(JobRecord job, StageRecord stage) {
        public String status() {
            return job.statusOf(stage);
        }
    }

    public Optional<JobRecord> job(long id) {
        return jobs.stream().filter(job -> job.id() == id).findFirst();
    }

    /// The newest first.
    public Stream<StageOfJob> stages() {
        return jobs.stream().flatMap(job -> job.stages().reversed().stream().map(stage -> new StageOfJob(job, stage)));
    }

    public Optional<StageOfJob> stage(long id) {
        return stages().filter(each -> each.stage().id() == id).findFirst();
    }

    /// An executor that has sent no sample for a while is gone.
    public boolean isActive(ExecutorRecord executor) {
        return updatedAt - executor.latest().time() < SILENT_MILLIS;
    }
}
