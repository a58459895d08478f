package dev.firesteel.ui.model;

import dev.firesteel.metrics.Metrics;
import dev.firesteel.metrics.Profile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One operator of a plan, as text and numbers that keep no data alive.
///
/// @param node the number by which stages refer to it; -1 if it has not run
/// @param inputs their places in the plan
/// @param adapted what was changed once true sizes were known; empty if nothing was
/// @param fingerprint the same for operators that compute the same rows; 0 for a plain scan, or in a short job
/// @param pairs for a join without keys, how many pairs of rows it has to consider
/// @param files for a scan of files, how many its table has
public record OperatorRecord(
        int node,
        String name,
        Map<String, String> details,
        List<Integer> inputs,
        Metrics metrics,
        String adapted,
        int fingerprint,
        double pairs,
        int files,
        long fileBytes,
        Profile.@Nullable HotKey hotKey) {}
