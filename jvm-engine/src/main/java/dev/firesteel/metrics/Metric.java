package dev.firesteel.metrics;

/// One thing that is counted.
public enum Metric {
    ROWS,
    NANOS,
    /// Of the task's own thread.
    CPU_NANOS,
    GC_MILLIS,
    PEAK_MEMORY_BYTES,
    /// The size that spilled rows had in memory.
    SPILLED_MEMORY_BYTES,
    SPILLED_DISK_BYTES,
    /// The size of the exchanges that a node had filled.
    SHUFFLE_BYTES,
    SHUFFLE_WRITTEN_BYTES,
    SHUFFLE_WRITTEN_ROWS,
    SHUFFLE_READ_BYTES,
    /// Those of the bytes read that came from other executors.
    SHUFFLE_REMOTE_BYTES,
    SHUFFLE_READ_ROWS,
    INPUT_BYTES,
    /// The rows that tables gave, after the filters that they apply themselves.
    INPUT_ROWS,
    OUTPUT_BYTES,
    OUTPUT_ROWS,
    ROW_GROUPS_READ,
    ROW_GROUPS_SKIPPED,
    /// Spent waiting for Python workers.
    PYTHON_NANOS,
    /// What those workers spent outside the functions, converting rows.
    TRANSFER_NANOS;

    long combine(long first, long second) {
        return this == PEAK_MEMORY_BYTES ? Math.max(first, second) : first + second;
    }
}
