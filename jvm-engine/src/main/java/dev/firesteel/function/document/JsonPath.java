package dev.firesteel.function.document;

import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path such as `$.piers[0]['name']`, in which `[*]` stands for every element.
public final class JsonPath extends Prepared {
    static final int EVERY = -1;
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[]+)|\\['([^']*)'\\]|\\[\"([^\"]*)\"\\]|\\[(\\d{1,9}|\\*)\\]");

    /// @param name null for an index
    record Step(byte @Nullable [] name, int index) {}

    private @Nullable List<Step> steps;
    private String text = "";

    public JsonPath(CallSite site) {}

    /// Null if the text is no path.
    @Nullable
    List<Step> steps() {
        return steps;
    }

    String text() {
        return text;
    }

    @Override
    protected void prepare(String path) {
        text = path;
        steps = null;
        List<Step> found = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 1; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) return;
            String name = step.group(1) != null ? step.group(1) : step.group(2) != null ? step.group(2) : step.group(3);
            found.add(
                    name != null
                            ? new Step(name.getBytes(StandardCharsets.UTF_8), 0)
                            : new Step(null, step.group(4).equals("*") ? EVERY : Integer.parseInt(step.group(4))));
        }
        if (path.startsWith("$")) steps = found;
    }
}
