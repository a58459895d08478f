package dev.firesteel.plan;

import java.util.List;
import java.util.function.Function;

/// Draws a tree as `explain` does: a line for each node, with its inputs indented below it.
public final class TreeText {
    private TreeText() {}

    public static <T> String of(T root, Function<T, List<? extends T>> inputs, Function<T, String> label) {
        StringBuilder text = new StringBuilder();
        append(text, root, "", inputs, label);
        return text.toString();
    }

    private static <T> void append(
            StringBuilder text,
            T node,
            String indent,
            Function<T, List<? extends T>> inputs,
            Function<T, String> label) {
        text.append(label.apply(node)).append('\n');
        List<? extends T> children = inputs.apply(node);
        for (int index = 0; index < children.size(); index++) {
            boolean last = index == children.size() - 1;
            text.append(indent).append(last ? "+- " : ":- ");
            append(text, children.get(index), indent + (last ? "   " : ":  "), inputs, label);
        }
    }
}
