package dev.firesteel.ui.web;

import static dev.firesteel.ui.model.Records.object;

import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Gauge;
import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Profile;
import dev.firesteel.metrics.Tally;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.CacheRecord;
import dev.firesteel.ui.model.ExecutorRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Executors and cached frames in the form of Spark's REST API.
final class RestMemory {
    private RestMemory() {}

    static String host(String executor) {
        return executor.equals(Profile.DRIVER) ? "localhost" : executor;
    }

    static Object executor(AppState state, ExecutorRecord executor) {
        ExecutorSample now = executor.latest();
        Tally tasks = executor.tasks();
        boolean isDriver = executor.id().equals(Profile.DRIVER);
        List<CacheRecord> caches = isDriver ? state.caches() : List.of();
        return object(
                "id", executor.id(),
                "hostPort", host(executor.id()) + ":0",
                "isActive", state.isActive(executor),
                "rddBlocks",
                        caches.stream().mapToInt(CacheRecord::cachedPartitions).sum(),
                "memoryUsed", now.get(Gauge.STORAGE) + now.get(Gauge.OFF_HEAP_STORAGE),
                "diskUsed", caches.stream().mapToLong(CacheRecord::diskBytes).sum(),
                "totalCores", now.get(Gauge.CORES),
                "maxTasks", now.get(Gauge.CORES),
                "activeTasks", tasks.running(),
                "failedTasks", tasks.failed(),
                "completedTasks", tasks.succeeded(),
                "totalTasks", tasks.ended() + tasks.running(),
                "totalDuration", tasks.millis(),
                "totalGCTime", now.get(Gauge.YOUNG_MILLIS) + now.get(Gauge.FULL_MILLIS),
                "totalInputBytes", tasks.get(Metric.INPUT_BYTES),
                "totalShuffleRead", tasks.get(Metric.SHUFFLE_READ_BYTES),
                "totalShuffleWrite", tasks.get(Metric.SHUFFLE_WRITTEN_BYTES),
                "isBlacklisted", false,
                "isExcluded", false,
                "maxMemory", now.get(Gauge.CAPACITY) + now.get(Gauge.OFF_HEAP_CAPACITY),
                "addTime",
                        RestApi.time(
                                isDriver || executor.samples().isEmpty()
                                        ? state.app().startedAt()
                                        : executor.samples().getFirst().time()),
                "executorLogs", Map.of(),
                "memoryMetrics",
                        object(
                                "usedOnHeapStorageMemory", now.get(Gauge.STORAGE),
                                "usedOffHeapStorageMemory", now.get(Gauge.OFF_HEAP_STORAGE),
                                "totalOnHeapStorageMemory", now.get(Gauge.CAPACITY),
                                "totalOffHeapStorageMemory", now.get(Gauge.OFF_HEAP_CAPACITY)),
                "peakMemoryMetrics", peaks(executor.peaks()),
                "attributes", Map.of(),
                "resources", Map.of(),
                "resourceProfileId", 0);
    }

    /// Spark lists a cached frame only once it holds something.
    static Stream<CacheRecord> filledCaches(AppState state) {
        return state.caches().stream()
                .filter(cache -> cache.cachedPartitions() > 0 || cache.memoryBytes() + cache.diskBytes() > 0);
    }

    static Object cache(CacheRecord cache) {
        StorageLevel level = cache.level();
        return object(
                "id", cache.id(),
                "name", cache.name(),
                "numPartitions", cache.partitions(),
                "numCachedPartitions", cache.cachedPartitions(),
                "storageLevel",
                        (level.useDisk() ? "Disk " : "")
                                + (level.useOffHeap() ? "Memory (off heap) " : level.useMemory() ? "Memory " : "")
                                + (level.deserialized() ? "Deserialized " : "Serialized ")
                                + level.replication() + "x Replicated",
                "memoryUsed", cache.memoryBytes(),
                "diskUsed", cache.diskBytes());
    }

    private static Object peaks(ExecutorSample peak) {
        return object(
                "JVMHeapMemory", peak.get(Gauge.HEAP),
                "JVMOffHeapMemory", peak.get(Gauge.NON_HEAP),
                "OnHeapExecutionMemory", peak.get(Gauge.EXECUTION),
                "OffHeapExecutionMemory", peak.get(Gauge.OFF_HEAP_EXECUTION),
                "OnHeapStorageMemory", peak.get(Gauge.STORAGE),
                "OffHeapStorageMemory", peak.get(Gauge.OFF_HEAP_STORAGE),
                "OnHeapUnifiedMemory", peak.get(Gauge.UNIFIED),
                "OffHeapUnifiedMemory", peak.get(Gauge.OFF_HEAP_UNIFIED),
                "ProcessTreePythonRSSMemory", peak.get(Gauge.PYTHON),
                "MinorGCCount", peak.get(Gauge.YOUNG_COLLECTIONS),
                "MinorGCTime", peak.get(Gauge.YOUNG_MILLIS),
                "MajorGCCount", peak.get(Gauge.FULL_COLLECTIONS),
                "MajorGCTime", peak.get(Gauge.FULL_MILLIS),
                "TotalGCTime", peak.get(Gauge.YOUNG_MILLIS) + peak.get(Gauge.FULL_MILLIS));
    }
}
