package dev.firesteel.source.delta;

import static java.util.Objects.requireNonNull;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One line of the log, such as an `add`, with its JSON members. Those that we do not know are kept.
public record Action(String kind, Map<String, @Nullable Object> members) {
    /// @param namesAndValues each member's name, followed by its value
    public static Action of(String kind, @Nullable Object... namesAndValues) {
        return new Action(kind, Map.of()).with(namesAndValues);
    }

    static Action parsed(String kind, @Nullable Object json) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> given) given.forEach((name, value) -> members.put((String) name, value));
        return new Action(kind, members);
    }

    public Action with(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> changed = new LinkedHashMap<>(members);
        for (int at = 0; at < namesAndValues.length; at += 2) {
            if (namesAndValues[at + 1] != null)
                changed.put((String) requireNonNull(namesAndValues[at]), namesAndValues[at + 1]);
        }
        return new Action(kind, changed);
    }

    public boolean is(String other) {
        return kind.equals(other);
    }

    /// Empty if it is absent.
    public String text(String name) {
        return Objects.toString(members.get(name), "");
    }

    /// 0 if it is absent.
    public long number(String name) {
        return members.get(name) instanceof Number value ? value.longValue() : 0;
    }

    public boolean flag(String name) {
        return Boolean.TRUE.equals(members.get(name));
    }

    public List<String> texts(String name) {
        return members.get(name) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    /// A member that is an object.
    public Action part(String name) {
        return parsed(name, members.get(name));
    }

    /// What an `add` and the `remove` that undoes it share.
    public String fileIdentity() {
        Action deletions = part("deletionVector");
        return decoded(text("path")) + "\n" + deletions.text("pathOrInlineDv") + "@" + deletions.number("offset");
    }

    public Action asRemoval(boolean dataChange) {
        return of(
                "remove",
                "path",
                text("path"),
                "deletionTimestamp",
                System.currentTimeMillis(),
                "dataChange",
                dataChange,
                "extendedFileMetadata",
                true,
                "partitionValues",
                members.get("partitionValues"),
                "size",
                number("size"),
                "deletionVector",
                members.get("deletionVector"));
    }

    /// The qualified form of a path in the log.
    public static String resolve(String table, String uri) {
        return uri.matches("(/|[a-zA-Z][a-zA-Z0-9+.-]*:/).*")
                ? FileSystems.qualify(decoded(uri))
                : FilePaths.child(table, decoded(uri));
    }

    private static String decoded(String uri) {
        return URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
