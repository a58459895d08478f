package dev.firesteel.ui.diagnosis;

import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.JobRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// An application's checklist, and what is wrong with it, the worst first.
public record Diagnosis(List<Rating> ratings, List<Finding> findings) {
    /// Less time than this is not worth a finding, whatever share of a job it is.
    static final long NOTICEABLE_MILLIS = 1000;

    public static Diagnosis of(AppState state) {
        List<Finding> found = new ArrayList<>();
        for (JobRecord job : state.jobs()) {
            GcCheck.find(job, found);
            SpillCheck.find(job, found);
            SkewCheck.find(job, found);
            PlanChecks.find(job, found);
        }
        CacheChecks.find(state, found);
        RepetitionCheck.find(state.jobs(), found);
        Map<List<String>, Finding> merged = new LinkedHashMap<>();
        for (Finding finding : found)
            merged.merge(List.of(finding.title(), finding.site().name()), finding, Finding::and);
        return new Diagnosis(
                List.of(
                        GcCheck.rate(state.jobs()),
                        CacheChecks.rate(state),
                        SpillCheck.rate(state.jobs()),
                        SkewCheck.rate(state.jobs())),
                merged.values().stream()
                        .sorted(Comparator.comparing(Finding::level).reversed())
                        .toList());
    }
}
