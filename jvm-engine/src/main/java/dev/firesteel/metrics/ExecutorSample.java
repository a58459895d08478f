package dev.firesteel.metrics;

import java.util.EnumMap;
import java.util.Map;

/// An executor's gauges at one time, in milliseconds since the epoch.
public record ExecutorSample(String executor, long time, Map<Gauge, Long> gauges) {
    public long get(Gauge gauge) {
        return gauges.getOrDefault(gauge, 0L);
    }

    /// One sample that stands for this and a later one, and loses no peak.
    public ExecutorSample peaksWith(ExecutorSample later) {
        Map<Gauge, Long> peaks = new EnumMap<>(Gauge.class);
        for (Gauge gauge : Gauge.values()) peaks.put(gauge, Math.max(get(gauge), later.get(gauge)));
        return new ExecutorSample(executor, later.time, peaks);
    }
}
