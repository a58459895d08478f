package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.config.Format;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.TaskRecord;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/// Tasks, and the distribution of their counts, in the form of Spark's REST API.
final class RestTasks {
    private RestTasks() {}

    static Predicate<String> filter(Request request, String parameter) {
        return request.filter(parameter, "RUNNING", "SUCCESS", "FAILED", "KILLED", "PENDING", "UNKNOWN");
    }

    static boolean succeeded(TaskRecord task) {
        return task.state() == TaskRecord.State.SUCCESS;
    }

    static Object list(List<TaskRecord> tasks, Request request) {
        Predicate<String> wanted = filter(request, "status");
        Comparator<TaskRecord> byTime =
                Comparator.comparingLong(task -> task.metrics().get(Metric.NANOS));
        Comparator<TaskRecord> order = request.value("sortBy", "id", name -> switch (name.toLowerCase(Locale.ROOT)) {
            case "id" -> Comparator.comparingLong(TaskRecord::id);
            case "runtime", "increasing_runtime" -> byTime;
            case "-runtime", "decreasing_runtime" -> byTime.reversed();
            default -> throw new IllegalArgumentException();
        });
        return request.page(
                        tasks.stream()
                                .filter(task -> wanted.test(task.state().name()))
                                .sorted(order),
                        20)
                .map(RestTasks::task)
                .toList();
    }

    static Object task(TaskRecord task) {
        Metrics counts = task.metrics();
        Map<String, Object> metrics = metrics(counts::get);
        metrics.putAll(object(
                "executorRunTime", task.millis(),
                "shuffleReadMetrics",
                        object(
                                "localBytesRead",
                                        counts.get(Metric.SHUFFLE_READ_BYTES) - counts.get(Metric.SHUFFLE_REMOTE_BYTES),
                                "remoteBytesRead", counts.get(Metric.SHUFFLE_REMOTE_BYTES),
                                "recordsRead", counts.get(Metric.SHUFFLE_READ_ROWS)),
                "shuffleWriteMetrics",
                        object(
                                "bytesWritten",
                                counts.get(Metric.SHUFFLE_WRITTEN_BYTES),
                                "recordsWritten",
                                counts.get(Metric.SHUFFLE_WRITTEN_ROWS))));
        return object(
                "taskId", task.id(),
                "index", task.index(),
                "attempt", task.attempt(),
                "partitionId", task.index(),
                "launchTime", RestApi.time(task.launchedAt()),
                "duration", task.millis(),
                "executorId", task.executor(),
                "host", RestMemory.host(task.executor()),
                "status", task.state(),
                "speculative", false,
                "accumulatorUpdates", List.of(),
                "errorMessage", task.error().isEmpty() ? null : task.error(),
                "taskMetrics", metrics,
                "executorLogs", Map.of());
    }

    static Object summary(List<TaskRecord> tasks, Request request) {
        List<Double> quantiles = request.value(
                "quantiles",
                "0.05,0.25,0.5,0.75,0.95",
                text -> Arrays.stream(text.split(","))
                        .map(Format.FRACTION.parser())
                        .toList());
        if (tasks.stream().noneMatch(RestTasks::succeeded))
            throw Refusal.unknown("task of this stage that has succeeded and is still listed");
        Function<Metric, Object> of = metric -> quantiles(tasks, quantiles, metric);
        List<Double> millis = quantiles(tasks, quantiles, Metric.NANOS).stream()
                .map(nanos -> Math.floor(nanos / 1e6))
                .toList();
        Map<String, Object> fields = object(
                "quantiles", quantiles,
                "duration", millis,
                "executorRunTime", millis,
                "shuffleReadMetrics",
                        object(
                                "readBytes", of.apply(Metric.SHUFFLE_READ_BYTES),
                                "readRecords", of.apply(Metric.SHUFFLE_READ_ROWS),
                                "remoteBytesRead", of.apply(Metric.SHUFFLE_REMOTE_BYTES)),
                "shuffleWriteMetrics",
                        object(
                                "writeBytes",
                                of.apply(Metric.SHUFFLE_WRITTEN_BYTES),
                                "writeRecords",
                                of.apply(Metric.SHUFFLE_WRITTEN_ROWS)));
        fields.putAll(metrics(of));
        return fields;
    }

    /// Over the tasks that succeeded; empty if none has.
    static List<Double> quantiles(List<TaskRecord> tasks, List<Double> quantiles, Metric metric) {
        long[] values = tasks.stream()
                .filter(RestTasks::succeeded)
                .mapToLong(task -> task.metrics().get(metric))
                .sorted()
                .toArray();
        if (values.length == 0) return List.of();
        return quantiles.stream()
                .map(quantile -> (double) values[Math.min((int) (quantile * values.length), values.length - 1)])
                .toList();
    }

    /// The fields that a task and a summary name alike.
    private static Map<String, Object> metrics(Function<Metric, Object> of) {
        return object(
                "executorCpuTime", of.apply(Metric.CPU_NANOS),
                "jvmGcTime", of.apply(Metric.GC_MILLIS),
                "memoryBytesSpilled", of.apply(Metric.SPILLED_MEMORY_BYTES),
                "diskBytesSpilled", of.apply(Metric.SPILLED_DISK_BYTES),
                "peakExecutionMemory", of.apply(Metric.PEAK_MEMORY_BYTES),
                "inputMetrics",
                        object("bytesRead", of.apply(Metric.INPUT_BYTES), "recordsRead", of.apply(Metric.INPUT_ROWS)),
                "outputMetrics",
                        object(
                                "bytesWritten",
                                of.apply(Metric.OUTPUT_BYTES),
                                "recordsWritten",
                                of.apply(Metric.OUTPUT_ROWS)));
    }
}
