package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.plan.TreeText;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.OperatorRecord;
import dev.firesteel.ui.model.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/// A job as an SQL execution of Spark's REST API, which gives each metric as text.
final class RestSql {
    private RestSql() {}

    static Object execution(JobRecord job, Request request) {
        List<OperatorRecord> plan = request.flag("details", true) ? job.plan() : List.of();
        List<Object> nodes = new ArrayList<>();
        List<Object> edges = new ArrayList<>();
        for (int at = 0; at < plan.size(); at++) {
            nodes.add(object("nodeId", at, "nodeName", plan.get(at).name(), "metrics", metrics(plan.get(at))));
            for (int input : plan.get(at).inputs()) edges.add(object("fromId", input, "toId", at));
        }
        String status =
                job.status().equals("SUCCEEDED") ? "COMPLETED" : job.status().equals("RUNNING") ? "RUNNING" : "FAILED";
        Function<String, List<Long>> ifStatus = wanted -> status.equals(wanted) ? List.of(job.id()) : List.of();
        return object(
                "id", job.id(),
                "status", status,
                "description", job.description().isEmpty() ? job.site().name() : job.description(),
                "planDescription", request.flag("planDescription", true) ? describe(job.plan()) : "",
                "submissionTime", RestApi.time(job.startedAt()),
                "duration", job.millis(),
                "runningJobIds", ifStatus.apply("RUNNING"),
                "successJobIds", ifStatus.apply("COMPLETED"),
                "failedJobIds", ifStatus.apply("FAILED"),
                "errorMessage", job.error().isEmpty() ? null : job.error(),
                "nodes", nodes.reversed(),
                "edges", edges);
    }

    private static String describe(List<OperatorRecord> plan) {
        return "== Physical Plan ==\n"
                + TreeText.of(
                        plan.getFirst(),
                        operator -> operator.inputs().stream().map(plan::get).toList(),
                        operator -> operator.name() + " "
                                + String.join(", ", operator.details().values()));
    }

    private static List<Object> metrics(OperatorRecord operator) {
        Metrics counts = operator.metrics();
        List<Object> metrics = new ArrayList<>();
        BiConsumer<String, String> add = (name, value) -> metrics.add(object("name", name, "value", value));
        BiConsumer<String, Long> addSize = (name, bytes) -> {
            if (bytes > 0) add.accept(name, Units.bytes((double) bytes));
        };
        add.accept("number of output rows", Units.count((double) counts.get(Metric.ROWS)));
        add.accept("duration", Units.millis(counts.get(Metric.NANOS) / 1e6));
        addSize.accept("peak memory", counts.get(Metric.PEAK_MEMORY_BYTES));
        addSize.accept("spill size", counts.get(Metric.SPILLED_MEMORY_BYTES));
        addSize.accept("shuffle bytes written", counts.get(Metric.SHUFFLE_BYTES));
        addSize.accept("size of files read", counts.get(Metric.INPUT_BYTES));
        return metrics;
    }
}
