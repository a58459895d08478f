package dev.firesteel.error;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/// Finds what a misspelt name probably meant.
public final class Spelling {
    private Spelling() {}

    /// At most `limit` of the candidates, the nearest first. Case does not count.
    public static List<String> nearest(String name, Collection<String> candidates, int limit) {
        Map<String, Integer> distances = new LinkedHashMap<>();
        candidates.forEach(candidate -> distances.put(candidate, distance(name, candidate)));
        return distances.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    /// The fewest characters to insert, delete or replace to turn one name into the other.
    public static int distance(String first, String second) {
        return edits(
                first.toLowerCase(Locale.ROOT).codePoints().toArray(),
                second.toLowerCase(Locale.ROOT).codePoints().toArray());
    }

    /// The same, between two lists of characters.
    public static int edits(int[] from, int[] to) {
        int[] costs = IntStream.rangeClosed(0, to.length).toArray();
        for (int i = 0; i < from.length; i++) {
            int diagonal = costs[0]++;
            for (int j = 0; j < to.length; j++) {
                int replace = diagonal + (from[i] == to[j] ? 0 : 1);
                diagonal = costs[j + 1];
                costs[j + 1] = Math.min(replace, Math.min(costs[j], diagonal) + 1);
            }
        }
        return costs[to.length];
    }
}
