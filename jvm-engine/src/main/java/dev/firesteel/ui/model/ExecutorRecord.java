package dev.firesteel.ui.model;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Tally;
import java.util.List;
import java.util.Map;

/// An executor's samples, the oldest first, and the sum of all the tasks that it has run.
public record ExecutorRecord(String id, List<ExecutorSample> samples, Tally tasks) {
    public ExecutorSample latest() {
        return samples.isEmpty() ? new ExecutorSample(id, 0, Map.of()) : samples.getLast();
    }

    public ExecutorSample peaks() {
        return samples.stream().reduce(ExecutorSample::peaksWith).orElseGet(this::latest);
    }
}
