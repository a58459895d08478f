package dev.firesteel.ui.model;

import dev.firesteel.storage.StorageLevel;

/// A cached DataFrame. One that no query has read has no partitions yet.
///
/// @param reads how many times a query has read it, the one that filled it included
public record CacheRecord(
        int id,
        String name,
        CallSite site,
        StorageLevel level,
        int reads,
        int partitions,
        int cachedPartitions,
        long memoryBytes,
        long diskBytes) {}
