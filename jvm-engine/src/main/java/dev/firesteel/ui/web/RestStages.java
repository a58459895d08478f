package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.StageRecord;
import dev.firesteel.metrics.Tally;
import dev.firesteel.metrics.TaskRecord;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.JobRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;

/// Stages in the form of Spark's REST API.
final class RestStages {
    private RestStages() {}

    static Object stage(AppState.StageOfJob found, Request request, boolean detailsByDefault) {
        JobRecord job = found.job();
        StageRecord stage = found.stage();
        Tally total = stage.total();
        OptionalLong firstLaunch =
                stage.tasks().stream().mapToLong(TaskRecord::launchedAt).min();
        Map<String, Object> fields = object(
                "status", found.status(),
                "stageId", stage.id(),
                "attemptId", 0,
                "numTasks", stage.taskCount(),
                "numActiveTasks", total.running(),
                "numCompleteTasks", total.succeeded(),
                "numFailedTasks", total.failed(),
                "numKilledTasks", total.killed(),
                "numCompletedIndices", total.succeeded(),
                "submissionTime", RestApi.time(stage.startedAt()),
                "firstTaskLaunchedTime", firstLaunch.isPresent() ? RestApi.time(firstLaunch.getAsLong()) : null,
                "completionTime", found.status().equals("ACTIVE") ? null : RestApi.time(job.endOf(stage)),
                "failureReason", found.status().equals("FAILED") ? job.error() : null,
                "executorRunTime", total.millis(),
                "executorCpuTime", total.get(Metric.CPU_NANOS),
                "jvmGcTime", total.get(Metric.GC_MILLIS),
                "peakExecutionMemory", total.get(Metric.PEAK_MEMORY_BYTES),
                "shuffleReadBytes", total.get(Metric.SHUFFLE_READ_BYTES),
                "shuffleWriteBytes", total.get(Metric.SHUFFLE_WRITTEN_BYTES),
                "name", job.site().name(),
                "description", job.description().isEmpty() ? null : job.description(),
                "details", job.site().code(),
                "schedulingPool", "default",
                "rddIds", List.of(),
                "accumulatorUpdates", List.of(),
                "killedTasksSummary", killed(total),
                "resourceProfileId", 0);
        fields.putAll(amounts(total));
        if (request.flag("details", detailsByDefault)) {
            Predicate<String> wanted = RestTasks.filter(request, "taskStatus");
            Map<String, Object> tasks = new LinkedHashMap<>();
            for (TaskRecord task : stage.tasks()) {
                if (wanted.test(task.state().name())) tasks.put(Long.toString(task.id()), RestTasks.task(task));
            }
            Map<String, Object> executors = new LinkedHashMap<>();
            stage.executors().forEach((id, tally) -> executors.put(id, executor(tally)));
            fields.putAll(object("tasks", tasks, "executorSummary", executors));
        }
        if (request.flag("withSummaries", false) && stage.tasks().stream().anyMatch(RestTasks::succeeded))
            fields.put("taskMetricsDistributions", RestTasks.summary(stage.tasks(), request));
        return fields;
    }

    static Object killed(Tally tasks) {
        return tasks.killed() == 0 ? Map.of() : Map.of("no longer wanted", tasks.killed());
    }

    private static Object executor(Tally tasks) {
        Map<String, Object> fields = object(
                "taskTime", tasks.millis(),
                "failedTasks", tasks.failed(),
                "succeededTasks", tasks.succeeded(),
                "killedTasks", tasks.killed(),
                "shuffleRead", tasks.get(Metric.SHUFFLE_READ_BYTES),
                "shuffleWrite", tasks.get(Metric.SHUFFLE_WRITTEN_BYTES));
        fields.putAll(amounts(tasks));
        return fields;
    }

    private static Map<String, Object> amounts(Tally tasks) {
        return object(
                "inputBytes", tasks.get(Metric.INPUT_BYTES),
                "inputRecords", tasks.get(Metric.INPUT_ROWS),
                "outputBytes", tasks.get(Metric.OUTPUT_BYTES),
                "outputRecords", tasks.get(Metric.OUTPUT_ROWS),
                "shuffleReadRecords", tasks.get(Metric.SHUFFLE_READ_ROWS),
                "shuffleWriteRecords", tasks.get(Metric.SHUFFLE_WRITTEN_ROWS),
                "memoryBytesSpilled", tasks.get(Metric.SPILLED_MEMORY_BYTES),
                "diskBytesSpilled", tasks.get(Metric.SPILLED_DISK_BYTES));
    }
}
