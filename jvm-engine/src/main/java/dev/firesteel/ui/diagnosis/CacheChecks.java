package dev.firesteel.ui.diagnosis;

import dev.firesteel.metrics.Gauge;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CacheRecord;
import dev.firesteel.ui.model.ExecutorRecord;
import dev.firesteel.ui.model.JobRecord;
import dev.firesteel.ui.model.Units;
import java.util.Comparator;
import java.util.List;

/// How full storage memory is, and whether what fills it is used.
final class CacheChecks {
    private static final double WARNING = 0.70;
    private static final double DANGER = 0.85;

    private CacheChecks() {}

    static Rating rate(AppState state) {
        double use = use(state);
        return new Rating(
                "storage_use",
                "Storage use",
                Level.of(use, WARNING, DANGER),
                use,
                Units.percent(use),
                "of storage memory: warning from 70%, danger over 85%");
    }

    static void find(AppState state, List<Finding> found) {
        Level level = Level.of(use(state), WARNING, DANGER);
        CacheRecord largest = state.caches().stream()
                .max(Comparator.comparingLong(CacheRecord::memoryBytes))
                .orElse(null);
        if (level != Level.OK && largest != null) {
            found.add(new Finding(
                    "storage",
                    level,
                    "The cache nearly fills its memory",
                    "Cached rows take %s of storage memory. The largest frame has %s there, and %s on disk."
                            .formatted(
                                    Units.percent(use(state)),
                                    Units.bytes((double) largest.memoryBytes()),
                                    Units.bytes((double) largest.diskBytes())),
                    "Unpersist what is no longer needed, cache fewer columns, persist with a level that compresses or uses the disk, or raise spark.driver.memory.",
                    largest.site(),
                    List.of()));
        }
        // A running job may be about to read it.
        if (state.jobs().stream().anyMatch(job -> job.state() == JobRecord.State.RUNNING)) return;
        for (CacheRecord cache : state.caches()) {
            if (cache.reads() > 1) continue;
            String evidence = cache.reads() == 0
                    ? "No query has read this cached frame."
                    : "Only the query that filled it has read this cached frame, which holds "
                            + Units.bytes((double) (cache.memoryBytes() + cache.diskBytes())) + ".";
            found.add(new Finding(
                    "unused_cache",
                    Level.WARNING,
                    "A cache has not been used",
                    evidence,
                    "Remove the call, unless a later action will read this very frame. A cache pays only from the second read.",
                    cache.site(),
                    List.of()));
        }
    }

    /// Of the fullest pool.
    private static double use(AppState state) {
        return state.executors().stream()
                .map(ExecutorRecord::latest)
                .mapToDouble(now -> Math.max(
                        (double) now.get(Gauge.STORAGE) / Math.max(1, now.get(Gauge.CAPACITY)),
                        (double) now.get(Gauge.OFF_HEAP_STORAGE) / Math.max(1, now.get(Gauge.OFF_HEAP_CAPACITY))))
                .max()
                .orElse(0);
    }
}
