package dev.firesteel.ui.diagnosis;

import dev.firesteel.metrics.Metric;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.OperatorRecord;
import dev.firesteel.ui.model.Units;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Finds dear work that a job did although an earlier one had done the same.
final class RepetitionCheck {
    private RepetitionCheck() {}

    /// @param jobs the newest first
    static void find(List<JobRecord> jobs, List<Finding> found) {
        Map<Integer, JobRecord> firstIn = new HashMap<>();
        for (JobRecord job : jobs.reversed()) {
            if (job.state() != JobRecord.State.SUCCEEDED) continue;
            double[] millis = millisWithInputs(job.plan());
            boolean reported = false;
            // The root comes first, so the largest repeated part is the one reported.
            for (int at = 0; at < millis.length; at++) {
                OperatorRecord operator = job.plan().get(at);
                if (operator.fingerprint() == 0 || millis[at] < Diagnosis.NOTICEABLE_MILLIS) continue;
                JobRecord first = firstIn.putIfAbsent(operator.fingerprint(), job);
                if (first == null || first.id() == job.id() || reported) continue;
                reported = true;
                found.add(Finding.in(
                        job,
                        "repeated_computation",
                        Level.WARNING,
                        "The same rows were computed again",
                        "%s and its inputs took %s of task time, after job %d (%s) had computed the same."
                                .formatted(
                                        operator.name(),
                                        Units.millis(millis[at]),
                                        first.id(),
                                        first.site().name()),
                        "Call cache() on the frame that both actions use, and unpersist() after the last."));
            }
        }
    }

    private static double[] millisWithInputs(List<OperatorRecord> plan) {
        double[] millis = new double[plan.size()];
        for (int at = millis.length - 1; at >= 0; at--) {
            millis[at] = plan.get(at).metrics().get(Metric.NANOS) / 1e6;
            for (int input : plan.get(at).inputs()) millis[at] += millis[input];
        }
        return millis;
    }
}
