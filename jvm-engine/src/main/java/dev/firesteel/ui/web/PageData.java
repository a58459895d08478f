package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.TaskRecord;
import dev.firesteel.ui.diagnosis.Diagnosis;
import dev.firesteel.ui.model.AppRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.ExecutorRecord;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.OperatorRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// What the pages fetch from `/data/APPLICATION/`. Unlike the REST API, it may change with them.
record PageData(AppState state, boolean cancels) {
    private static final int RECENT_JOBS = 8;

    private static final int TASKS_IN_PAGE = 50;
    private static final int MOST_STAGES = 5000;
    private static final int TASKS_DRAWN = 250_000;

    Object answer(Request request) {
        Object content = switch (request.route()) {
            case "overview" ->
                object(
                        "diagnosis", Diagnosis.of(state),
                        "jobs",
                                state.jobs().stream()
                                        .limit(RECENT_JOBS)
                                        .map(PageData::summary)
                                        .toList(),
                        "executors", state.executors());
            case "jobs", "sql" -> state.jobs().stream().map(PageData::summary).toList();
            case "jobs/#", "sql/#" ->
                job(request.job(state), request.path().getFirst().equals("jobs"));
            case "stages" ->
                state.stages().limit(MOST_STAGES).map(PageData::summary).toList();
            case "stages/#" -> stage(request.stage(state), request);
            case "storage" ->
                object(
                        "caches",
                        state.caches(),
                        "executors",
                        state.executors().stream().map(ExecutorRecord::latest).toList());
            case "executors" -> state.executors();
            case "environment" -> environment();
            default -> throw request.unknown();
        };
        AppRecord app = state.app();
        return object(
                "app",
                object(
                        "id", app.id(),
                        "name", app.name(),
                        "startedAt", app.startedAt(),
                        "live", state.live(),
                        "ended", app.endedAt() > 0,
                        "cancels", cancels && state.live(),
                        "running",
                                state.jobs().stream()
                                        .filter(job -> job.state() == JobRecord.State.RUNNING)
                                        .count(),
                        "forgottenJobs", state.forgottenJobs()),
                "content",
                content);
    }

    private Object environment() {
        Map<String, String> defaults = new TreeMap<>();
        for (Setting<?> setting : Keys.all()) {
            String text = setting.defaultText();
            if (text != null
                    && !setting.key().startsWith("firesteel.test.")
                    && !state.app().settings().containsKey(setting.key())) defaults.put(setting.key(), text);
        }
        return object(
                "settings",
                state.app().settings(),
                "defaults",
                defaults,
                "system",
                state.app().systemProperties());
    }

    private Object job(JobRecord job, boolean withTasks) {
        List<TaskRecord> tasks = withTasks
                ? job.stages().stream()
                        .flatMap(stage -> stage.tasks().stream())
                        .limit(TASKS_DRAWN)
                        .toList()
                : List.of();
        return object(
                "job", summary(job),
                "statement", job.statement(),
                "error", job.error(),
                "plan", withTasks ? null : job.plan(),
                "udfs", job.udfs(),
                "stages",
                        job.stages().stream()
                                .map(stage -> summary(new AppState.StageOfJob(job, stage)))
                                .toList(),
                "timeline", timeline(tasks, job.startedAt()),
                "findings",
                        Diagnosis.of(state).findings().stream()
                                .filter(finding -> finding.jobs().contains(job.id()))
                                .toList());
    }

    private static Object stage(AppState.StageOfJob found, Request request) {
        List<TaskRecord> tasks = found.stage().tasks();
        Map<String, List<Double>> percentiles = new LinkedHashMap<>();
        for (Metric metric : Metric.values()) {
            List<Double> values = RestTasks.quantiles(tasks, List.of(0.0, 0.25, 0.5, 0.75, 0.95, 1.0), metric);
            if (!values.isEmpty() && values.getLast() > 0)
                percentiles.put(metric.name().toLowerCase(Locale.ROOT), values);
        }
        Comparator<TaskRecord> order = request.value("sort", "index", name -> switch (name) {
            case "index" -> Comparator.comparingInt(TaskRecord::index);
            case "state" -> Comparator.comparing(TaskRecord::state);
            case "executor" -> Comparator.comparing(TaskRecord::executor);
            default -> {
                Metric metric = Metric.valueOf(name.toUpperCase(Locale.ROOT));
                yield Comparator.comparingLong(task -> task.metrics().get(metric));
            }
        });
        return object(
                "stage", summary(found),
                "job", summary(found.job()),
                "percentiles", percentiles,
                "timeline", timeline(tasks, found.stage().startedAt()),
                "listed", tasks.size(),
                "tasks",
                        request.page(
                                        tasks.stream()
                                                .sorted(request.flag("descending", false) ? order.reversed() : order),
                                        TASKS_IN_PAGE)
                                .toList());
    }

    /// For each executor, five numbers a task in the order of their starts: its start, length and GC time in
    /// milliseconds, its state and its index.
    private static Object timeline(List<TaskRecord> tasks, long origin) {
        Map<String, List<Long>> lanes = new TreeMap<>();
        for (TaskRecord task :
                tasks.stream().sorted(Comparator.comparingLong(TaskRecord::id)).toList()) {
            long state = switch (task.state()) {
                case SUCCESS -> 0;
                case RUNNING -> 1;
                case FAILED -> 2;
                case KILLED -> 3;
            };
            Collections.addAll(
                    lanes.computeIfAbsent(task.executor(), _ -> new ArrayList<>()),
                    task.launchedAt() - origin,
                    task.millis(),
                    task.metrics().get(Metric.GC_MILLIS),
                    state,
                    (long) task.index());
        }
        return lanes;
    }

    private static Object summary(JobRecord job) {
        return object(
                "id", job.id(),
                "site", job.site(),
                "description", job.description(),
                "group", job.group(),
                "statement",
                        job.statement()
                                .substring(0, Math.min(200, job.statement().length())),
                "state", job.state(),
                "startedAt", job.startedAt(),
                "millis", job.millis(),
                "stages", job.stages().size(),
                "tasks", job.stages().stream().mapToInt(StageRecord::taskCount).sum(),
                "total", job.total());
    }

    private static Object summary(AppState.StageOfJob found) {
        StageRecord stage = found.stage();
        Map<Integer, String> names = new HashMap<>();
        for (OperatorRecord operator : found.job().plan()) names.put(operator.node(), operator.name());
        return object(
                "id", stage.id(),
                "job", found.job().id(),
                "site", found.job().site(),
                "state",
                        stage.finishedAt() > 0
                                ? JobRecord.State.SUCCEEDED
                                : found.job().state(),
                "nodes", stage.nodes(),
                "operators",
                        stage.nodes().stream()
                                .filter(names::containsKey)
                                .map(names::get)
                                .limit(12)
                                .toList(),
                "startedAt", stage.startedAt(),
                "millis", found.job().endOf(stage) - stage.startedAt(),
                "tasks", stage.taskCount(),
                "total", stage.total());
    }
}
