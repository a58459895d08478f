package dev.firesteel.config;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Every setting that has an effect on Firesteel.
public final class Keys {
    private static final Map<String, Setting<?>> ALL = new LinkedHashMap<>();

    // The application

    public static final Setting<String> APP_NAME =
            fixed("spark.app.name", "firesteel", Format.TEXT, "The application's name.");
    public static final Setting<String> MASTER =
            fixed("spark.master", "local[*]", Format.TEXT, "`local[n]` runs on n threads, `local[*]` on one a core.");

    // SQL semantics

    public static final Setting<Boolean> ANSI = setting(
            "spark.sql.ansi.enabled", "true", Format.BOOLEAN, "Whether overflow and bad casts are errors or nulls.");
    public static final Setting<ZoneId> TIME_ZONE = setting(
            "spark.sql.session.timeZone",
            ZoneId.systemDefault().getId(),
            Format.ZONE,
            "The zone in which timestamps are read and shown. By default, the machine's.");
    public static final Setting<Boolean> CASE_SENSITIVE =
            setting("spark.sql.caseSensitive", "false", Format.BOOLEAN, "Whether case matters in column names.");

    public static final Setting<Boolean> ALLOW_PRECISION_LOSS = setting(
            "spark.sql.decimalOperations.allowPrecisionLoss",
            "true",
            Format.BOOLEAN,
            "Whether a decimal result of more than 38 digits gives up digits after the point rather than before it.");
    public static final Setting<Boolean> LAST_KEY_WINS = setting(
            "spark.sql.mapKeyDedupPolicy",
            "EXCEPTION",
            new Format<>("EXCEPTION or LAST_WIN", text -> switch (text.trim().toUpperCase(Locale.ROOT)) {
                case "EXCEPTION" -> false;
                case "LAST_WIN" -> true;
                default -> throw new IllegalArgumentException(text);
            }),
            "Whether a key that a new map gets twice is an error (`EXCEPTION`) or keeps its last value (`LAST_WIN`).");

    // Optimizer

    // Files

    // Python

    // Execution

    public static final Setting<Integer> SHUFFLE_PARTITIONS = setting(
            "spark.sql.shuffle.partitions",
            "200",
            new Format<>(
                    "a whole number above 0, or auto",
                    text -> text.trim().equalsIgnoreCase("auto")
                            ? 0
                            : Format.POSITIVE.parser().apply(text)),
            "The most partitions that a join, aggregation or sort leaves. `auto` lifts the ceiling.");
    public static final Setting<Long> BROADCAST_THRESHOLD = setting(
            "spark.sql.autoBroadcastJoinThreshold",
            "10485760b",
            Format.BYTES,
            "When set, the largest join side that is shared whole; -1 for none. Unset, any side that fits is shared.");

    // Memory

    public static final Setting<Double> MEMORY_FRACTION = setting(
            "spark.memory.fraction",
            "0.6",
            Format.FRACTION,
            "The part of the heap, less 300 MB, that execution and the cache share.");
    public static final Setting<Double> STORAGE_FRACTION = setting(
            "spark.memory.storageFraction",
            "0.5",
            Format.FRACTION,
            "The part of that memory from which execution cannot evict the cache.");
    public static final Setting<Boolean> OFF_HEAP = fixed(
            "spark.memory.offHeap.enabled",
            "false",
            Format.BOOLEAN,
            "Whether native memory holds OFF_HEAP blocks, and exchanged rows before they go to disk.");
    public static final Setting<Long> OFF_HEAP_SIZE =
            fixed("spark.memory.offHeap.size", "0", Format.BYTES, "How much native memory that may be.");

    private Keys() {}

    public static Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(ALL.get(key));
    }

    public static List<Setting<?>> all() {
        return List.copyOf(ALL.values());
    }

    private static <T> Setting<T> setting(String key, @Nullable String initial, Format<T> format, String description) {
        return declare(new Setting<>(key, initial, format, false, description));
    }

    private static <T> Setting<T> fixed(String key, @Nullable String initial, Format<T> format, String description) {
        return declare(new Setting<>(key, initial, format, true, description));
    }

    private static <T> Setting<T> declare(Setting<T> setting) {
        ALL.put(setting.key(), setting);
        return setting;
    }
}
