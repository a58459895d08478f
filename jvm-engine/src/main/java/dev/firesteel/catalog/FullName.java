package dev.firesteel.catalog;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// The name of a catalog, a database in one, or a table or view in that. Its parts are in lower case.
public record FullName(List<String> parts) implements Comparable<FullName> {
    public static final String DEFAULT_DATABASE = "default";
    public static final FullName ROOT = new FullName(List.of());
    public static final FullName HOME = ROOT.child("spark_catalog").child(DEFAULT_DATABASE);

    public FullName {
        parts = parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    }

    public FullName child(String name) {
        return new FullName(Stream.concat(parts.stream(), Stream.of(name)).toList());
    }

    public FullName parent() {
        return new FullName(parts.subList(0, parts.size() - 1));
    }

    public String last() {
        return parts.getLast();
    }

    public boolean isCatalog() {
        return parts.size() == 1;
    }

    public boolean isBelow(FullName namespace) {
        int depth = namespace.parts.size();
        return parts.size() > depth && parts.subList(0, depth).equals(namespace.parts);
    }

    /// A namespace comes directly before all that it holds.
    @Override
    public int compareTo(FullName other) {
        return Arrays.compare(parts.toArray(String[]::new), other.parts.toArray(String[]::new));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
