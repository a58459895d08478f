package dev.firesteel.ui.web;

import dev.firesteel.config.Format;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.JobRecord;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What is left of a request's path, and its parameters.
record Request(List<String> path, Map<String, List<String>> parameters) {
    static Request of(URI uri) {
        Map<String, List<String>> parameters = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2)
                parameters
                        .computeIfAbsent(decode(parts[0]), _ -> new ArrayList<>())
                        .add(decode(parts[1]));
        }
        String path = Objects.requireNonNullElse(uri.getPath(), "");
        return new Request(
                Arrays.stream(path.split("/")).filter(part -> !part.isEmpty()).toList(), parameters);
    }

    Request after(int parts) {
        return new Request(path.subList(parts, path.size()), parameters);
    }

    /// The path with `#` for each number, such as `stages/#/#/taskList`.
    String route() {
        return path.stream()
                .map(part -> part.matches("\\d{1,18}") ? "#" : part.replace('#', '?'))
                .collect(Collectors.joining("/"));
    }

    long id(int place) {
        return Long.parseLong(path.get(place));
    }

    Refusal unknown() {
        return Refusal.unknown("\"" + String.join("/", path) + "\" here");
    }

    JobRecord job(AppState state) {
        return state.job(id(1)).orElseThrow(() -> Refusal.unknown("job " + id(1)));
    }

    AppState.StageOfJob stage(AppState state) {
        return state.stage(id(1)).orElseThrow(() -> Refusal.unknown("stage " + id(1)));
    }

    <T> T value(String name, String otherwise, Function<String, T> parser) {
        String text = parameters.getOrDefault(name, List.of(otherwise)).getFirst();
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException _) {
            throw bad(name, text);
        }
    }

    boolean flag(String name, boolean otherwise) {
        return value(name, Boolean.toString(otherwise), Format.BOOLEAN.parser());
    }

    int count(String name, int otherwise) {
        int count = value(name, Integer.toString(otherwise), Integer::parseInt);
        if (count < 0) throw bad(name, Integer.toString(count));
        return count;
    }

    /// The part of a list that `offset` and `length` ask for.
    <T> Stream<T> page(Stream<T> items, int usual) {
        return items.skip(count("offset", 0)).limit(count("length", usual));
    }

    /// Accepts the values that a parameter lists, in any case, or all if it is absent.
    Predicate<String> filter(String name, String... known) {
        List<String> wanted = parameters.getOrDefault(name, List.of()).stream()
                .map(each -> each.toUpperCase(Locale.ROOT))
                .toList();
        for (String each : wanted) {
            if (!List.of(known).contains(each)) throw bad(name, each);
        }
        return value -> wanted.isEmpty() || wanted.contains(value);
    }

    private static Refusal bad(String name, String text) {
        return new Refusal(400, "The parameter \"" + name + "\" cannot be \"" + text + "\".");
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}
