package dev.firesteel.ui;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// Hides secrets before anything is shown or logged.
record Redaction(Pattern secret) {
    private static final String HIDDEN = "*********(redacted)";
    private static final Pattern QUOTED = Pattern.compile("(?s)(['\"]).*?(?:(?<!\\\\)\\1|\\z)");

    static Redaction of(Settings settings) {
        return new Redaction(settings.get(Keys.REDACTION));
    }

    /// Hides each value whose key or own text looks secret.
    Map<String, String> values(Map<?, ?> entries) {
        Map<String, String> shown = new TreeMap<>();
        entries.forEach((key, value) -> shown.put(
                key.toString(), suspects(key.toString()) || suspects(value.toString()) ? HIDDEN : value.toString()));
        return shown;
    }

    /// Hides every quoted string of a line of code or a statement that speaks of a secret.
    String code(String text) {
        return suspects(text) ? QUOTED.matcher(text).replaceAll("$1***$1") : text;
    }

    private boolean suspects(String text) {
        return secret.matcher(text).find();
    }
}
