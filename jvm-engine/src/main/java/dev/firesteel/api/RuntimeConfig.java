package dev.firesteel.api;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.config.Settings;
import dev.firesteel.config.UnknownKeys;
import dev.firesteel.fs.S3Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The settings of one session. A query that is running keeps the snapshot that it began with.
public final class RuntimeConfig {
    private final Settings initial;
    private volatile Settings settings;

    RuntimeConfig(Settings initial) {
        this.initial = initial;
        settings = initial;
    }

    public Settings snapshot() {
        return settings;
    }

    /// The value that was set, else the setting's default.
    public String get(String key) {
        return settings.text(key).orElseThrow(() -> ApiErrors.UNKNOWN_SETTING.with("sqlConf", key));
    }

    public @Nullable String defaultOf(String key) {
        return Settings.DEFAULTS.text(key).orElse(null);
    }

    public @Nullable String getIfSet(String key) {
        return settings.given().get(key);
    }

    /// Every value that was set, sorted by key.
    public Map<String, String> getAll() {
        return new TreeMap<>(settings.given());
    }

    public synchronized void set(String key, String value) {
        if (isFixed(key)) throw ApiErrors.FIXED_SETTING.with("key", key);
        settings = settings.with(key, value);
        S3Settings.set(key, value);
        if (Keys.find(key).isEmpty()) UnknownKeys.warnOf(Map.of(key, value));
    }

    public synchronized void unset(String key) {
        if (isFixed(key)) throw ApiErrors.FIXED_SETTING.with("key", key);
        settings = settings.without(key);
        S3Settings.set(key, null);
    }

    /// Goes back to what the session began with.
    ///
    /// @param key null for all
    public synchronized void reset(@Nullable String key) {
        if (key == null) settings = initial;
        else if (initial.given().containsKey(key))
            set(key, requireNonNull(initial.given().get(key)));
        else unset(key);
    }

    /// Sets what can still change.
    ///
    /// @return the keys that are fixed at a value other than the one asked for
    public synchronized List<String> update(Map<String, String> values) {
        List<String> kept = new ArrayList<>();
        values.forEach((key, value) -> {
            if (!isFixed(key)) set(key, value);
            else if (!value.equals(settings.text(key).orElse(null))) kept.add(key);
        });
        return kept;
    }

    public boolean isModifiable(String key) {
        return Keys.find(key).isPresent() && !isFixed(key);
    }

    private static boolean isFixed(String key) {
        return Keys.find(key).map(Setting::fixed).orElse(false);
    }
}
