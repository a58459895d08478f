package dev.firesteel.function.document;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Numbers the names of an object's members. Objects of one kind mostly list them in one order, so the name that
/// followed last time is tried first.
final class JsonKeys {
    private final List<byte[]> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    /// At each number plus one, the number that came next. The first entry is for the start of an object.
    private int[] following = {0};

    int add(String name) {
        names.add(name.getBytes(StandardCharsets.UTF_8));
        numbers.put(name, names.size() - 1);
        if (following.length <= names.size()) following = Arrays.copyOf(following, 2 * names.size());
        return names.size() - 1;
    }

    /// The number of a key, or -1.
    ///
    /// @param previous that of the key before it, or -1
    int find(JsonTape tape, int key, int previous) {
        int guess = following[previous + 1];
        if (guess < names.size() && tape.holds(key, names.get(guess))) return guess;
        Integer found = numbers.get(tape.string(key));
        if (found != null) following[previous + 1] = found;
        return found == null ? -1 : found;
    }

    int size() {
        return names.size();
    }
}
