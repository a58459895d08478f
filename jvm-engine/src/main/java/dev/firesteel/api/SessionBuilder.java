package dev.firesteel.api;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.error.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Starts a Java application's session, or finds the one that runs.
public final class SessionBuilder {
    /// The JVM has read these by the time that an application's code runs.
    private static final List<Setting<?>> OF_THE_JVM =
            List.of(Keys.DRIVER_MEMORY, Keys.JAVA_OPTIONS, Keys.DEFAULT_JAVA_OPTIONS, Keys.JARS);

    /// Guarded by the class.
    private static @Nullable SparkSession running;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> active().ifPresent(SparkSession::stop)));
    }

    private final SparkConf conf = new SparkConf(false);

    SessionBuilder() {}

    public SessionBuilder appName(String name) {
        return config(Keys.APP_NAME.key(), name);
    }

    public SessionBuilder master(String master) {
        return config(Keys.MASTER.key(), master);
    }

    /// @param value text, a number or a boolean
    public SessionBuilder config(String key, Object value) {
        conf.set(key, value.toString());
        return this;
    }

    public SessionBuilder config(Map<String, ?> settings) {
        settings.forEach(this::config);
        return this;
    }

    public SessionBuilder config(SparkConf settings) {
        return config(settings.getAll());
    }

    /// What was given here wins over the command line. A setting that it is too late for is left, with a warning.
    public SparkSession getOrCreate() {
        synchronized (SessionBuilder.class) {
            if (running != null) {
                warnOf(running.conf().update(conf.getAll()), "A session is already running", "stop it first");
                return running;
            }
            Map<String, String> settings = new SparkConf().getAll();
            List<String> late = new ArrayList<>();
            conf.getAll().forEach((key, value) -> {
                if (Keys.find(key).filter(OF_THE_JVM::contains).isEmpty()) settings.put(key, value);
                else if (!value.equals(settings.get(key))) late.add(key);
            });
            warnOf(late, "The JVM is already running", "give them to firesteel submit");
            SparkSession started = new SparkContext(settings).newSession();
            running = started;
            return started;
        }
    }

    static synchronized Optional<SparkSession> active() {
        return Optional.ofNullable(running);
    }

    /// Stopping twice does no harm.
    static synchronized void stop(SparkContext context) {
        if (running == null || running.sparkContext() != context) return;
        running = null;
        context.close();
    }

    private static void warnOf(List<String> kept, String reason, String remedy) {
        if (!kept.isEmpty())
            Warnings.say("%s, so these keep their values: %s. To change them, %s."
                    .formatted(reason, String.join(", ", kept), remedy));
    }
}
