package dev.firesteel.metrics;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The counts of one operator or one task.
public final class Metrics {
    private static final Metric[] ALL = Metric.values();

    private final long[] counts = new long[ALL.length];

    /// Null unless there are any.
    private @Nullable Map<String, Long> functions;

    /// Adds to a count, or raises a peak.
    public synchronized void add(Metric metric, long amount) {
        counts[metric.ordinal()] = metric.combine(counts[metric.ordinal()], amount);
    }

    public synchronized long get(Metric metric) {
        return counts[metric.ordinal()];
    }

    public void addAll(Metrics other) {
        for (Metric metric : ALL) add(metric, other.get(metric));
        other.functionNanos().forEach(this::addFunctionNanos);
    }

    public synchronized void addFunctionNanos(String name, long nanos) {
        if (functions == null) functions = new TreeMap<>();
        functions.merge(name, nanos, Long::sum);
    }

    /// The time inside each Python function, by its name.
    public synchronized Map<String, Long> functionNanos() {
        return functions == null ? Map.of() : new TreeMap<>(functions);
    }

    /// The counts that are not zero, by lower-case name.
    public Map<String, Long> toMap() {
        Map<String, Long> named = new LinkedHashMap<>();
        for (Metric metric : ALL) {
            if (get(metric) != 0) named.put(metric.name().toLowerCase(Locale.ROOT), get(metric));
        }
        return named;
    }
}
