package dev.firesteel.ui;

import dev.firesteel.error.QueryException;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.StageRun;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.planner.PhysicalPlan;
import dev.firesteel.planner.Trace;
import dev.firesteel.ui.model.CallSite;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.OperatorRecord;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A query from its start until the monitor has made a record of its end. The query's own thread only notes two
/// times; all text is made later, by whoever asks.
public final class LiveJob {
    /// The local properties that say who asked for a query, and where.
    public static final String GROUP = "spark.jobGroup.id";

    /// Its value lists the tags, with commas between them.
    public static final String TAGS = "spark.job.tags";

    public static final String STATEMENT = "firesteel.statement";
    private static final String DESCRIPTION = "spark.job.description";
    private static final String SITE = "callSite.short";
    private static final String CODE = "firesteel.callSite.code";

    /// Shorter jobs are not worth a closer look.
    private static final long DEAR_MILLIS = 400;

    private static final int LONGEST_TEXT = 20_000;

    /// What is run.
    public record Work(Map<String, String> properties, LogicalPlan analyzed, PhysicalPlan physical, Trace trace) {}

    private final long id;
    private final Work work;
    private final long startedAt = System.currentTimeMillis();
    private @Nullable Throwable failure;
    private volatile long endedAt;

    LiveJob(long id, Work work) {
        this.id = id;
        this.work = work;
    }

    /// @param cause null if it succeeded
    public void end(@Nullable Throwable cause) {
        failure = cause;
        endedAt = System.currentTimeMillis();
    }

    boolean hasEnded() {
        return endedAt != 0;
    }

    long startedAt() {
        return startedAt;
    }

    static CallSite site(Map<String, String> properties, Redaction redaction) {
        return new CallSite(
                properties.getOrDefault(SITE, "a query"),
                PlanCapture.cut(redaction.code(properties.getOrDefault(CODE, ""))));
    }

    /// Null until its first stage starts.
    Monitor.@Nullable Progress progress() {
        List<StageRun> stages = work.trace.profile().stages();
        if (stages.isEmpty()) return null;
        StageRecord stage = stages.getLast().snapshot();
        String label = work.properties.getOrDefault(DESCRIPTION, work.properties.getOrDefault(SITE, "a query"));
        return new Monitor.Progress(
                label,
                System.currentTimeMillis() - startedAt,
                stages.size(),
                stage.total().succeeded(),
                stage.taskCount());
    }

    JobRecord record(Redaction redaction, Ledger ledger) {
        long ended = endedAt;
        long until = ended == 0 ? System.currentTimeMillis() : ended;
        Throwable cause = ended == 0 ? null : failure;
        JobRecord.State state = ended == 0
                ? JobRecord.State.RUNNING
                : cause == null
                        ? JobRecord.State.SUCCEEDED
                        : StageRun.isCancellation(cause) ? JobRecord.State.CANCELLED : JobRecord.State.FAILED;
        boolean dear = until - startedAt >= DEAR_MILLIS;
        Map<String, String> properties = work.properties;
        Profile profile = work.trace.profile();
        String tags = properties.get(TAGS);
        return new JobRecord(
                id,
                site(properties, redaction),
                PlanCapture.cut(properties.getOrDefault(DESCRIPTION, "")),
                properties.getOrDefault(GROUP, ""),
                tags == null ? List.of() : List.of(tags.split(",")),
                PlanCapture.cut(redaction.code(properties.getOrDefault(STATEMENT, "")), LONGEST_TEXT),
                startedAt,
                until,
                state,
                cause == null ? "" : error(cause.getMessage(), redaction),
                profile.stages().stream()
                        .map(stage -> redacted(stage.snapshot(), redaction))
                        .toList(),
                plan(redaction, state, dear),
                PlanCapture.udfs(work.analyzed, profile.operators()),
                dear ? ledger.since(startedAt) : List.of());
    }

    /// Describing a plan can run into the very trouble that failed its job, such as a file that is gone.
    private List<OperatorRecord> plan(Redaction redaction, JobRecord.State state, boolean dear) {
        try {
            return PlanCapture.operators(
                    work.physical, work.trace, redaction, state != JobRecord.State.SUCCEEDED, dear);
        } catch (QueryException trouble) {
            Map<String, String> details = Map.of("reason", error(trouble.getMessage(), redaction));
            return List.of(new OperatorRecord(-1, "No plan", details, List.of(), new Metrics(), "", 0, 0, 0, 0, null));
        }
    }

    private static StageRecord redacted(StageRecord stage, Redaction redaction) {
        if (stage.total().failed() == 0) return stage;
        return stage.withTasks(stage.tasks().stream()
                .map(task -> task.withError(error(task.error(), redaction)))
                .toList());
    }

    private static String error(@Nullable String message, Redaction redaction) {
        return PlanCapture.cut(redaction.code(Objects.requireNonNullElse(message, "")), LONGEST_TEXT);
    }
}
