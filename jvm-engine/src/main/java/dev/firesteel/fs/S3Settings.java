package dev.firesteel.fs;

import dev.firesteel.config.UnknownKeys;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// The `fs.s3a.*` settings. They hold for the whole engine, whichever session gave them.
public final class S3Settings {
    private static final Map<String, String> GIVEN = new ConcurrentHashMap<>();
    private static final Map<String, FileSystem> BUCKETS = new ConcurrentHashMap<>();

    private S3Settings() {}

    /// Takes note of a setting, if it is one of these.
    public static void set(String key, @Nullable String value) {
        Matcher ours = UnknownKeys.S3.matcher(key);
        if (ours.matches()
                && !Objects.equals(
                        value == null ? GIVEN.remove(ours.group(1)) : GIVEN.put(ours.group(1), value), value))
            BUCKETS.clear();
    }

    /// For an executor to [#replaceAll] with.
    public static Map<String, String> given() {
        return new HashMap<>(GIVEN);
    }

    public static synchronized void replaceAll(Map<String, String> given) {
        if (GIVEN.equals(given)) return;
        GIVEN.keySet().retainAll(given.keySet());
        GIVEN.putAll(given);
        BUCKETS.clear();
    }

    static FileSystem storageOf(String path) {
        return BUCKETS.computeIfAbsent(
                path.split("/", 4)[2],
                bucket -> S3FileSystem.of(
                        bucket,
                        key -> Optional.ofNullable(
                                GIVEN.getOrDefault("bucket." + bucket + "." + key, GIVEN.get(key)))));
    }
}
