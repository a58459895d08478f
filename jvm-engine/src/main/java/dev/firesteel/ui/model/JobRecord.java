package dev.firesteel.ui.model;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import java.util.List;

/// One run of a query, which Spark's API shows both as a job and as an SQL execution.
///
/// @param statement the SQL text, if that is what ran
/// @param endedAt the time of this record, if the job is still running
/// @param plan its operators, the root first and each before its inputs
/// @param pressure for a job that took a while, the peaks of each executor's gauges and the growth of its counts
public record JobRecord(
        long id,
        CallSite site,
        String description,
        String group,
        List<String> tags,
        String statement,
        long startedAt,
        long endedAt,
        State state,
        String error,
        List<StageRecord> stages,
        List<OperatorRecord> plan,
        List<UdfRecord> udfs,
        List<ExecutorSample> pressure) {
    public enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED,
        /// It was running when its event log broke off.
        UNKNOWN
    }

    public long millis() {
        return endedAt - startedAt;
    }

    public Tally total() {
        return Tally.sum(stages.stream().map(StageRecord::total).toList());
    }

    public boolean hasEnded() {
        return state != State.RUNNING && state != State.UNKNOWN;
    }

    /// In Spark's words, which have none for a cancelled job.
    public String status() {
        return (state == State.CANCELLED ? State.FAILED : state).name();
    }

    /// In Spark's words.
    public String statusOf(StageRecord stage) {
        return stage.finishedAt() > 0 ? "COMPLETE" : state == State.RUNNING ? "ACTIVE" : "FAILED";
    }

    public long endOf(StageRecord stage) {
        return stage.finishedAt() > 0 ? stage.finishedAt() : endedAt;
    }

    public JobRecord with(State newState, List<StageRecord> newStages) {
        return new JobRecord(
                id,
                site,
                description,
                group,
                tags,
                statement,
                startedAt,
                endedAt,
                newState,
                error,
                newStages,
                plan,
                udfs,
                pressure);
    }

    /// The same job, with the sums of its tasks but not the tasks.
    public JobRecord withoutTasks() {
        return with(
                state, stages.stream().map(stage -> stage.withTasks(List.of())).toList());
    }
}
