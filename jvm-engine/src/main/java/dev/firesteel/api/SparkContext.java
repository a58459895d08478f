package dev.firesteel.api;

import dev.firesteel.catalog.Warehouse;
import dev.firesteel.cluster.Masters;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.config.UnknownKeys;
import dev.firesteel.fs.S3Settings;
import dev.firesteel.metrics.ExecutorSample;
import dev.firesteel.metrics.Profile;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.python.worker.Effects;
import dev.firesteel.python.worker.SharedFolder;
import dev.firesteel.python.worker.WorkerPool;
import dev.firesteel.scheduler.Backend;
import dev.firesteel.scheduler.ExecutorProbe;
import dev.firesteel.scheduler.LocalExecutor;
import dev.firesteel.ui.Monitor;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The running engine: the threads, memory and tables that all sessions share.
public final class SparkContext implements AutoCloseable {
    private final Settings settings;
    private final LocalExecutor executor;
    private final Jobs jobs = new Jobs();
    private final Cache cache;
    private final Monitor monitor;
    private final Warehouse warehouse;
    private final Map<String, Relation> globalViews = new ConcurrentHashMap<>();

    public SparkContext(Map<String, String> given) {
        this(given, "local-" + System.currentTimeMillis(), System.currentTimeMillis());
    }

    /// @param startedAt when the program asked for it
    public SparkContext(Map<String, String> given, String applicationId, long startedAt) {
        Settings checked = Settings.DEFAULTS;
        for (Map.Entry<String, String> entry : given.entrySet()) {
            checked = checked.with(entry.getKey(), entry.getValue());
        }
        settings = checked;
        UnknownKeys.warnOf(given);
        given.forEach(S3Settings::set);
        executor = Masters.start(settings);
        cache = new Cache(executor.memory());
        warehouse = new Warehouse(settings.get(Keys.WAREHOUSE));
        monitor = new Monitor(
                applicationId, startedAt, settings, new Watched(), work -> LargeStack.thread("monitor", work));
    }

    /// The settings that the engine was started with, and that each new session begins with.
    public Settings settings() {
        return settings;
    }

    public LocalExecutor executor() {
        return executor;
    }

    public Monitor monitor() {
        return monitor;
    }

    public Jobs jobs() {
        return jobs;
    }

    /// How many tasks run at once.
    public int defaultParallelism() {
        return executor.parallelism();
    }

    public Cache cache() {
        return cache;
    }

    Warehouse warehouse() {
        return warehouse;
    }

    Map<String, Relation> globalViews() {
        return globalViews;
    }

    public SharedFolder sharedFolder() {
        return SharedFolder.of(executor.services());
    }

    public WorkerPool workers() {
        return WorkerPool.of(executor.services());
    }

    /// What workers have added to accumulators and profiles since this was last asked.
    public List<byte[]> takeEffects() {
        return Effects.of(executor.services()).take();
    }

    /// For each executor, the most memory that its cache can have, and how much of that is free.
    public Map<String, List<Long>> getExecutorMemoryStatus() {
        return executor.executors().stream()
                .collect(Collectors.toMap(
                        each -> each.host() + ":" + each.id(),
                        each -> List.of(each.storageBytes(), each.storageBytes() - each.storedBytes())));
    }

    /// The process of each executor, by its host and its id.
    public Map<String, Long> executorProcesses() {
        return executor.executors().stream()
                .collect(Collectors.toMap(each -> each.host() + ":" + each.id(), Backend.ExecutorStatus::process));
    }

    public SparkSession newSession() {
        return new SparkSession(this);
    }

    @Override
    public void close() {
        jobs.cancelAll();
        monitor.close();
        executor.close();
    }

    /// Scripts reach the memory status through `_jsc.sc()`.
    public SparkContext sc() {
        return this;
    }

    /// Scripts give S3 its keys through `_jsc.hadoopConfiguration().set`.
    public RuntimeConfig hadoopConfiguration() {
        return new RuntimeConfig(settings);
    }

    /// The engine's process, and how much of its heap is in use after a full collection.
    public Map<String, Long> holdings() {
        monitor.catchUp();
        System.gc();
        return Map.of(
                "process",
                ProcessHandle.current().pid(),
                "heapBytes",
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    private final class Watched implements Monitor.Watched {
        private @Nullable ExecutorProbe probe;

        @Override
        public List<ExecutorSample> samples() {
            if (probe == null)
                probe = new ExecutorProbe(
                        Profile.DRIVER,
                        executor.status(Profile.DRIVER, "").cores(),
                        executor.memory(),
                        executor.services());
            return LogicalPlan.concat(List.of(probe.sample()), executor.remoteSamples());
        }

        @Override
        public List<Monitor.Cached> cached() {
            return cache.cached();
        }

        @Override
        public boolean cancel(long job) {
            return !jobs.cancelJob(job).isEmpty();
        }
    }
}
