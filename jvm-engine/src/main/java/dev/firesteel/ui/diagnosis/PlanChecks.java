package dev.firesteel.ui.diagnosis;

import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.OperatorRecord;
import dev.firesteel.ui.model.UdfRecord;
import dev.firesteel.ui.model.Units;
import java.util.List;

/// What one job's plan gives away: a dominant UDF, a cross join and many small files.
final class PlanChecks {
    private static final double DOMINANT = 0.5;
    private static final double MANY_PAIRS = 1e7;
    private static final double HOPELESS_PAIRS = 1e10;
    private static final int MANY_FILES = 200;
    private static final long SMALL_BYTES = 1 << 20;

    private PlanChecks() {}

    static void find(JobRecord job, List<Finding> found) {
        for (UdfRecord udf : job.udfs()) {
            double millis = (udf.pythonNanos() + udf.transferNanos()) / 1e6;
            if (millis >= Diagnosis.NOTICEABLE_MILLIS
                    && millis >= DOMINANT * job.total().millis()) found.add(slowUdf(job, udf));
        }
        for (OperatorRecord operator : job.plan()) {
            if (operator.pairs() >= MANY_PAIRS) found.add(crossJoin(job, operator));
            if (operator.files() >= MANY_FILES && operator.fileBytes() < operator.files() * SMALL_BYTES)
                found.add(smallFiles(job, operator));
        }
    }

    private static Finding slowUdf(JobRecord job, UdfRecord udf) {
        String evidence = "It spent %s in Python and %s in transfer, in a job whose tasks took %s."
                .formatted(
                        Units.millis(udf.pythonNanos() / 1e6),
                        Units.millis(udf.transferNanos() / 1e6),
                        Units.millis((double) job.total().millis()));
        String advice =
                "Use built-in functions where they do the same. Setting spark.sql.pyspark.udf.profiler to perf shows where its time goes.";
        if (udf.compiled()) {
            evidence += " It is compiled, but the compiled code could not answer many rows.";
            advice =
                    "Handle None, zero divisors and very large integers in the function itself, so that those rows stay in the engine.";
        } else if (!udf.obstacle().isEmpty()) {
            evidence += " It is not compiled, because of " + udf.obstacle() + ".";
            advice = "Rewrite that part so that it can be compiled, use built-in functions, or make it a pandas UDF.";
        }
        return Finding.in(
                job,
                "slow_udf",
                Level.WARNING,
                "The Python function " + udf.name() + " takes most of the time",
                evidence,
                advice);
    }

    private static Finding crossJoin(JobRecord job, OperatorRecord join) {
        String condition = join.details().get("join condition");
        return Finding.in(
                job,
                "cross_join",
                Level.of(join.pairs(), MANY_PAIRS, HOPELESS_PAIRS),
                "A join pairs every row with every other",
                "%s has %s pairs of rows to consider, since %s."
                        .formatted(
                                join.name(),
                                Units.count(join.pairs()),
                                condition == null
                                        ? "it has no condition"
                                        : "its condition " + condition + " has no equality between the two sides"),
                "Join on equal keys. Write an OR of equalities as a union of joins, and add an equal bucket, such as the day, to a range condition.");
    }

    private static Finding smallFiles(JobRecord job, OperatorRecord scan) {
        return Finding.in(
                job,
                "small_files",
                Level.WARNING,
                "Many small files",
                "%s has %s files of %s on average."
                        .formatted(
                                scan.details()
                                        .getOrDefault("source", scan.name())
                                        .replaceFirst(" \\[.*", ""),
                                Units.count(scan.files()),
                                Units.bytes((double) scan.fileBytes() / scan.files())),
                "Write the table as fewer, larger files: coalesce() before writing, partition by a coarser column, or OPTIMIZE a Delta table.");
    }
}
