package dev.firesteel.api;

import dev.firesteel.config.Settings;
import java.util.Map;

/// The running engine: the threads, memory and tables that all sessions share.
public final class SparkContext implements AutoCloseable {
    private final Settings settings;
    private final LocalExecutor executor;
    private final Jobs jobs = new Jobs();

    public SparkContext(Map<String, String> given) {
        Settings checked = Settings.DEFAULTS;
        for (Map.Entry<String, String> entry : given.entrySet()) {
            checked = checked.with(entry.getKey(), entry.getValue());
        }
        settings = checked;
        executor = new LocalExecutor(settings);
    }

    /// The settings that the engine was started with, and that each new session begins with.
    public Settings settings() {
        return settings;
    }

    public LocalExecutor executor() {
        return executor;
    }

    public Jobs jobs() {
        return jobs;
    }

    /// How many tasks run at once.
    public int defaultParallelism() {
        return executor.parallelism();
    }

    public SparkSession newSession() {
        return new SparkSession(this);
    }

    @Override
    public void close() {
        jobs.cancelAll();
        executor.close();
    }
}
