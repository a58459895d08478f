package dev.firesteel.metrics;

/// One thing that is counted.
public enum Metric {
    ROWS,
    NANOS,
    GC_MILLIS,
    PEAK_MEMORY_BYTES,
    /// The size that spilled rows had in memory.
    SPILLED_MEMORY_BYTES,
    SPILLED_DISK_BYTES,
    SHUFFLE_BYTES,
    INPUT_BYTES,
    OUTPUT_BYTES,
    ROW_GROUPS_READ,
    ROW_GROUPS_SKIPPED,
    PYTHON_NANOS;

    long combine(long first, long second) {
        return this == PEAK_MEMORY_BYTES ? Math.max(first, second) : first + second;
    }
}
