package dev.firesteel.ui.model;

import java.util.Map;

/// A run of a program. Its settings and properties have had their secrets hidden.
///
/// @param endedAt 0 while it runs, and if it was killed
public record AppRecord(
        String id,
        String name,
        String user,
        long startedAt,
        long endedAt,
        Map<String, String> settings,
        Map<String, String> systemProperties) {
    public AppRecord ended(long time) {
        return new AppRecord(id, name, user, startedAt, time, settings, systemProperties);
    }
}
