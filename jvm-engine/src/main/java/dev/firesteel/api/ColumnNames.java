package dev.firesteel.api;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the names given to DataFrame calls. Unlike in SQL, only dots and backticks are special in them.
public final class ColumnNames {
    private static final Pattern PART = Pattern.compile("\\G(?:`((?:[^`]|``)*+)`|([^.`]++))(\\.(?!\\z)|\\z)");

    private ColumnNames() {}

    /// The column, field or star that `name` spells.
    ///
    /// @param frame the frame that it was taken from, if any
    public static Term term(String name, Relation.@Nullable Resolved frame) {
        if (name.equals("*")) return new Term.Star(List.of(), List.of(), frame);
        if (name.endsWith(".*")) return new Term.Star(parts(name.substring(0, name.length() - 2)), List.of(), null);
        return new Term.Column(parts(name), frame);
    }

    public static List<String> parts(String name) {
        if (name.indexOf('.') < 0 && name.indexOf('`') < 0) return List.of(name);
        List<String> parts = new ArrayList<>();
        for (Matcher part = PART.matcher(name); part.find(); ) {
            parts.add(part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"));
            if (part.group(3).isEmpty()) return List.copyOf(parts);
        }
        throw ApiErrors.COLUMN_NAME.with("name", name);
    }
}
