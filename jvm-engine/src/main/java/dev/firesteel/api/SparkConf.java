package dev.firesteel.api;

import static java.util.Objects.requireNonNull;

import dev.firesteel.config.Keys;
import dev.firesteel.type.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Settings to start a session with. Once it runs, use [SparkSession#conf].
public final class SparkConf {
    private final Map<String, String> values = new LinkedHashMap<>();

    /// Begins with what `firesteel submit` was given.
    public SparkConf() {
        this(true);
    }

    public SparkConf(boolean loadDefaults) {
        String submitted = loadDefaults ? System.getenv("FIRESTEEL_SETTINGS") : null;
        if (submitted != null && Json.parse(submitted) instanceof Map<?, ?> given)
            given.forEach((key, value) -> values.put((String) key, (String) value));
    }

    public SparkConf set(String key, String value) {
        values.put(requireNonNull(key), requireNonNull(value, key));
        return this;
    }

    public SparkConf setIfMissing(String key, String value) {
        return contains(key) ? this : set(key, value);
    }

    public SparkConf setAll(Map<String, String> settings) {
        settings.forEach(this::set);
        return this;
    }

    public SparkConf setMaster(String master) {
        return set(Keys.MASTER.key(), master);
    }

    public SparkConf setAppName(String name) {
        return set(Keys.APP_NAME.key(), name);
    }

    /// Lists the classes in `spark.kryo.classesToRegister`. None needs it, since tasks hold only the engine's classes.
    public SparkConf registerKryoClasses(Class<?>... classes) {
        String key = Keys.KRYO_CLASSES.key();
        return set(
                key,
                Stream.concat(
                                Stream.of(get(key, "").split(",")),
                                Stream.of(classes).map(Class::getName))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .collect(Collectors.joining(",")));
    }

    public SparkConf remove(String key) {
        values.remove(key);
        return this;
    }

    public boolean contains(String key) {
        return values.containsKey(key);
    }

    public String get(String key) {
        String value = values.get(key);
        if (value == null) throw ApiErrors.UNKNOWN_SETTING.with("sqlConf", key);
        return value;
    }

    public String get(String key, String defaultValue) {
        return values.getOrDefault(key, defaultValue);
    }

    public Map<String, String> getAll() {
        return new LinkedHashMap<>(values);
    }
}
