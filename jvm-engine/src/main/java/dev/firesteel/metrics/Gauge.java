package dev.firesteel.metrics;

/// One thing that is measured of an executor as a whole. Sizes are in bytes, and counts are since its start.
public enum Gauge {
    CORES,
    HEAP,
    HEAP_LIMIT,
    /// Classes and compiled code.
    NON_HEAP,
    /// The part of the heap that execution and storage share.
    CAPACITY,
    /// The most that was held since the sample before.
    EXECUTION,
    STORAGE,
    /// Execution and storage together.
    UNIFIED,
    OFF_HEAP_CAPACITY,
    OFF_HEAP_EXECUTION,
    OFF_HEAP_STORAGE,
    OFF_HEAP_UNIFIED,
    /// The resident memory of the Python workers.
    PYTHON,
    /// What the old generation held after it was last collected.
    OLD_GENERATION,
    OLD_GENERATION_LIMIT,
    /// Of the collections since the sample before.
    LONGEST_PAUSE_MILLIS,
    YOUNG_COLLECTIONS,
    YOUNG_MILLIS,
    FULL_COLLECTIONS,
    FULL_MILLIS;

    /// Whether it only grows, so that what matters is the difference between two samples.
    public boolean isCount() {
        return compareTo(YOUNG_COLLECTIONS) >= 0;
    }
}
