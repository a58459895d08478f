package dev.firesteel.storage;

import dev.firesteel.error.ErrorClass;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where cached rows may be kept, in Spark's terms.
public record StorageLevel(
        boolean useDisk, boolean useMemory, boolean useOffHeap, boolean deserialized, int replication) {
    public static final StorageLevel NONE = new StorageLevel(false, false, false, false, 1);

    private static final Pattern NAME =
            Pattern.compile("(NONE|OFF_HEAP|DISK_ONLY|MEMORY_ONLY|MEMORY_AND_DISK)(_SER)?(?:_([23]))?");
    private static final ErrorClass UNKNOWN = new ErrorClass(
            "INVALID_PARAMETER_VALUE.STORAGE_LEVEL",
            "22023",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "There is no storage level {name}. Try MEMORY_AND_DISK or DISK_ONLY.");

    // Spark's levels are methods when they are seen from Java.

    public static StorageLevel NONE() {
        return NONE;
    }

    public static StorageLevel DISK_ONLY() {
        return named("DISK_ONLY");
    }

    public static StorageLevel DISK_ONLY_2() {
        return named("DISK_ONLY_2");
    }

    public static StorageLevel DISK_ONLY_3() {
        return named("DISK_ONLY_3");
    }

    public static StorageLevel MEMORY_ONLY() {
        return named("MEMORY_ONLY");
    }

    public static StorageLevel MEMORY_ONLY_2() {
        return named("MEMORY_ONLY_2");
    }

    public static StorageLevel MEMORY_ONLY_SER() {
        return named("MEMORY_ONLY_SER");
    }

    public static StorageLevel MEMORY_ONLY_SER_2() {
        return named("MEMORY_ONLY_SER_2");
    }

    public static StorageLevel MEMORY_AND_DISK() {
        return named("MEMORY_AND_DISK");
    }

    public static StorageLevel MEMORY_AND_DISK_2() {
        return named("MEMORY_AND_DISK_2");
    }

    public static StorageLevel MEMORY_AND_DISK_SER() {
        return named("MEMORY_AND_DISK_SER");
    }

    public static StorageLevel MEMORY_AND_DISK_SER_2() {
        return named("MEMORY_AND_DISK_SER_2");
    }

    public static StorageLevel OFF_HEAP() {
        return named("OFF_HEAP");
    }

    public static StorageLevel named(String name) {
        Matcher parts = NAME.matcher(name.toUpperCase(Locale.ROOT));
        if (!parts.matches()) throw UNKNOWN.with("name", name);
        boolean offHeap = parts.group(1).equals("OFF_HEAP");
        boolean heap = parts.group(1).startsWith("MEMORY");
        return new StorageLevel(
                offHeap || parts.group(1).contains("DISK"),
                heap || offHeap,
                offHeap,
                heap && parts.group(2) == null,
                parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)));
    }

    public String description() {
        return "StorageLevel(" + (useDisk ? "disk, " : "") + (useOffHeap ? "offheap, " : useMemory ? "memory, " : "")
                + (deserialized ? "deserialized, " : "") + replication + " replicas)";
    }
}
