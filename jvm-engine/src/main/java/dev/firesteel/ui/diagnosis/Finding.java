package dev.firesteel.ui.diagnosis;

import dev.firesteel.ui.model.CallSite;
import dev.firesteel.ui.model.JobRecord;
import java.util.List;
import java.util.stream.Stream;

/// One thing that slows the program.
///
/// @param kind a name that scripts can rely on
/// @param jobs those in which it was seen, the worst first, which is the one that the evidence is from
public record Finding(
        String kind, Level level, String title, String evidence, String advice, CallSite site, List<Long> jobs) {
    static Finding in(JobRecord job, String kind, Level level, String title, String evidence, String advice) {
        return new Finding(kind, level, title, evidence, advice, job.site(), List.of(job.id()));
    }

    /// The same trouble at the same line, as in a loop, is one finding.
    Finding and(Finding other) {
        Finding worse = other.level.compareTo(level) > 0 ? other : this;
        List<Long> both = Stream.concat(worse.jobs.stream(), Stream.concat(jobs.stream(), other.jobs.stream()))
                .distinct()
                .toList();
        return new Finding(kind, worse.level, worse.title, worse.evidence, worse.advice, worse.site, both);
    }
}
