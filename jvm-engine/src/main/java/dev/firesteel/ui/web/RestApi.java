package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.ui.diagnosis.Diagnosis;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.Applications;
import dev.firesteel.ui.model.JobRecord;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/// Spark's REST API, under `/api/v1`. A field that Firesteel does not measure is left out, not reported as zero.
final class RestApi {
    private static final String SPARK_VERSION = "4.1.2";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'GMT'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private RestApi() {}

    static Object answer(Applications applications, Request request) {
        if (request.route().equals("version")) return object("spark", SPARK_VERSION);
        if (request.route().equals("applications")) return list(applications, request);
        if (!request.path().getFirst().equals("applications")) throw request.unknown();
        return answer(application(applications, request.path().get(1)), request.after(2));
    }

    static AppState application(Applications applications, String id) {
        return applications.find(id).orElseThrow(() -> Refusal.unknown("application " + id));
    }

    static String time(long millis) {
        return TIME.format(Instant.ofEpochMilli(millis));
    }

    private static Object answer(AppState state, Request request) {
        return switch (request.route()) {
            case "" -> application(state.app(), state.live());
            case "jobs" -> {
                Predicate<String> wanted = request.filter("status", "RUNNING", "SUCCEEDED", "FAILED", "UNKNOWN");
                yield state.jobs().stream()
                        .filter(job -> wanted.test(job.status()))
                        .map(RestApi::job)
                        .toList();
            }
            case "jobs/#" -> job(request.job(state));
            case "stages" -> {
                Predicate<String> wanted =
                        request.filter("status", "ACTIVE", "COMPLETE", "PENDING", "FAILED", "SKIPPED");
                yield state.stages()
                        .filter(stage -> wanted.test(stage.status()))
                        .map(stage -> RestStages.stage(stage, request, false))
                        .toList();
            }
            case "stages/#" -> List.of(RestStages.stage(request.stage(state), request, true));
            case "stages/#/#" -> RestStages.stage(attempt(state, request), request, true);
            case "stages/#/#/taskList" ->
                RestTasks.list(attempt(state, request).stage().tasks(), request);
            case "stages/#/#/taskSummary" ->
                RestTasks.summary(attempt(state, request).stage().tasks(), request);
            case "executors", "allexecutors" ->
                state.executors().stream()
                        .map(executor -> RestMemory.executor(state, executor))
                        .toList();
            case "storage/rdd" ->
                RestMemory.filledCaches(state).map(RestMemory::cache).toList();
            case "storage/rdd/#" ->
                RestMemory.filledCaches(state)
                        .filter(cache -> cache.id() == request.id(2))
                        .findFirst()
                        .map(RestMemory::cache)
                        .orElseThrow(() -> Refusal.unknown("cached frame " + request.id(2)));
            case "sql" ->
                request.page(state.jobs().reversed().stream(), 20)
                        .map(job -> RestSql.execution(job, request))
                        .toList();
            case "sql/#" -> RestSql.execution(request.job(state), request);
            case "environment" -> environment(state.app());
            case "diagnosis" -> Diagnosis.of(state);
            default -> throw request.unknown();
        };
    }

    /// Tasks are tried again, but a stage has one attempt.
    private static AppState.StageOfJob attempt(AppState state, Request request) {
        AppState.StageOfJob stage = request.stage(state);
        if (request.id(2) != 0) throw Refusal.unknown("attempt " + request.id(2) + " of stage " + request.id(1));
        return stage;
    }

    private static Object list(Applications applications, Request request) {
        Predicate<String> wanted = request.filter("status", "COMPLETED", "RUNNING");
        Predicate<Long> started = between(request, "minDate", "maxDate");
        Predicate<Long> ended = between(request, "minEndDate", "maxEndDate");
        return applications.list().stream()
                .filter(app -> wanted.test(app.endedAt() > 0 ? "COMPLETED" : "RUNNING"))
                .filter(app -> started.test(app.startedAt())
                        && ended.test(app.endedAt() > 0 ? app.endedAt() : System.currentTimeMillis()))
                .limit(request.count("limit", Integer.MAX_VALUE))
                .map(app -> application(app, applications.isLive()))
                .toList();
    }

    private static Predicate<Long> between(Request request, String from, String to) {
        Function<String, Long> parser =
                text -> Instant.from(TIME.parse(text.contains(":") ? text : text + "T00:00:00.000GMT"))
                        .toEpochMilli();
        long first = request.value(from, "1970-01-01", parser);
        long last = request.value(to, "9999-01-01", parser);
        return time -> time >= first && time <= last;
    }

    private static Object application(AppRecord app, boolean live) {
        boolean ended = app.endedAt() > 0;
        long updated = Math.max(app.startedAt(), app.endedAt());
        Object attempt = object(
                "startTime",
                time(app.startedAt()),
                "endTime",
                time(ended ? app.endedAt() : -1),
                "lastUpdated",
                time(updated),
                "duration",
                (live ? System.currentTimeMillis() : updated) - app.startedAt(),
                "sparkUser",
                app.user(),
                "completed",
                ended,
                "appSparkVersion",
                SPARK_VERSION,
                "startTimeEpoch",
                app.startedAt(),
                "endTimeEpoch",
                ended ? app.endedAt() : -1,
                "lastUpdatedEpoch",
                updated);
        return object("id", app.id(), "name", app.name(), "attempts", List.of(attempt));
    }

    private static Object job(JobRecord job) {
        Tally total = job.total();
        List<String> stages = job.stages().stream().map(job::statusOf).toList();
        int skipped = job.stages().stream()
                .filter(stage -> stage.finishedAt() > 0)
                .mapToInt(stage -> Math.max(0, stage.taskCount() - stage.total().ended()))
                .sum();
        return object(
                "jobId", job.id(),
                "name", job.site().name(),
                "description", job.description().isEmpty() ? null : job.description(),
                "submissionTime", time(job.startedAt()),
                "completionTime", job.hasEnded() ? time(job.endedAt()) : null,
                "stageIds", job.stages().stream().map(StageRecord::id).toList(),
                "jobGroup", job.group().isEmpty() ? null : job.group(),
                "jobTags", job.tags(),
                "status", job.status(),
                "numTasks",
                        job.stages().stream().mapToInt(StageRecord::taskCount).sum(),
                "numActiveTasks", total.running(),
                "numCompletedTasks", total.succeeded(),
                "numSkippedTasks", skipped,
                "numFailedTasks", total.failed(),
                "numKilledTasks", total.killed(),
                "numCompletedIndices", total.succeeded(),
                "numActiveStages", Collections.frequency(stages, "ACTIVE"),
                "numCompletedStages", Collections.frequency(stages, "COMPLETE"),
                "numSkippedStages", 0,
                "numFailedStages", Collections.frequency(stages, "FAILED"),
                "killedTasksSummary", RestStages.killed(total));
    }

    private static Object environment(AppRecord app) {
        Map<String, String> system = app.systemProperties();
        String hadoop = "spark.hadoop.";
        return object(
                "runtime",
                        object(
                                "javaVersion",
                                system.get("java.version") + " (" + system.get("java.vendor") + ")",
                                "javaHome",
                                system.get("java.home")),
                "sparkProperties", pairs(app.settings(), ""),
                "hadoopProperties", pairs(app.settings(), hadoop),
                "systemProperties", pairs(system, ""),
                "metricsProperties", List.of(),
                "classpathEntries",
                        Arrays.stream(system.getOrDefault("java.class.path", "").split(":"))
                                .map(entry -> List.of(entry, "System Classpath"))
                                .toList(),
                "resourceProfiles", List.of());
    }

    /// Those whose keys have a prefix, without it.
    private static Object pairs(Map<String, String> entries, String prefix) {
        return entries.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .map(entry -> List.of(entry.getKey().substring(prefix.length()), entry.getValue()))
                .toList();
    }
}
