package dev.firesteel.api.gateway;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A list from Python whose shape both sides know, so that an item of another class is a bug.
final class Items {
    private final List<?> items;

    Items(@Nullable Object list) {
        items = (List<?>) Objects.requireNonNull(list);
    }

    int size() {
        return items.size();
    }

    /// Null past the end: Python leaves out trailing items that have their default.
    @Nullable
    Object any(int index) {
        return index < items.size() ? items.get(index) : null;
    }

    <T> T get(int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(items.get(index)));
    }

    String text(int index) {
        return get(index, String.class);
    }

    long whole(int index) {
        return get(index, Long.class);
    }

    boolean flag(int index) {
        return Boolean.TRUE.equals(any(index));
    }

    Map<String, String> texts(int index) {
        Map<String, String> texts = new HashMap<>();
        Map<?, ?> given = get(index, Map.class);
        given.forEach((key, text) -> texts.put((String) key, (String) text));
        return texts;
    }

    Items items(int index) {
        return new Items(items.get(index));
    }

    <T> List<T> list(Class<T> type) {
        List<T> typed = new ArrayList<>(items.size());
        for (int index = 0; index < items.size(); index++) typed.add(get(index, type));
        return typed;
    }
}
