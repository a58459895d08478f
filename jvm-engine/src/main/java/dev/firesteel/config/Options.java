package dev.firesteel.config;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// The options of one read or write, and the session's settings behind them. Case does not matter in a name.
public record Options(Map<String, String> given, Settings settings) {
    private static final ErrorClass INVALID = new ErrorClass(
            "INVALID_OPTIONS.VALUE",
            "42K06",
            Kind.ILLEGAL_ARGUMENT,
            "The option {name} must be {expected}, not '{value}'.");

    public Options {
        Map<String, String> folded = new HashMap<>();
        given.forEach((name, value) -> folded.put(name.toLowerCase(Locale.ROOT), value));
        given = Map.copyOf(folded);
    }

    public <T> Optional<T> find(String name, Format<T> format) {
        String text = given.get(name.toLowerCase(Locale.ROOT));
        try {
            return text == null ? Optional.empty() : Optional.of(format.parser().apply(text));
        } catch (RuntimeException e) {
            throw invalid(name, format.expected()).causedBy(e);
        }
    }

    /// @param expected completes "must be"
    public QueryException invalid(String name, String expected) {
        return INVALID.with("name", name, "expected", expected, "value", given.get(name.toLowerCase(Locale.ROOT)));
    }

    public ZoneId zone() {
        return get("timeZone", Keys.TIME_ZONE);
    }

    /// The session's settings, with the zone of these options.
    public Settings zoned() {
        return given.containsKey("timezone") ? settings.with(Keys.TIME_ZONE.key(), zone().getId()) : settings;
    }

    /// The position of the field with this name, or -1.
    public int indexOf(String name, List<String> names) {
        return names.stream().map(this::fold).toList().indexOf(fold(name));
    }

    /// An option that overrides a setting.
    public <T> T get(String name, Setting<T> setting) {
        return find(name, setting.format()).orElseGet(() -> settings.get(setting));
    }

    public boolean flag(String name, boolean otherwise) {
        return find(name, Format.BOOLEAN).orElse(otherwise);
    }

    /// The form of a column's name in which equal names are equal strings.
    public String fold(String columnName) {
        return settings.get(Keys.CASE_SENSITIVE) ? columnName : columnName.toLowerCase(Locale.ROOT);
    }

    public boolean has(String name) {
        return given.containsKey(name.toLowerCase(Locale.ROOT));
    }

    public String text(String name, String otherwise) {
        return find(name, Format.TEXT).orElse(otherwise);
    }

    /// Refuses any value of an option but the one that is implemented.
    public void requireDefault(String name, String implemented) {
        if (!text(name, implemented).equalsIgnoreCase(implemented))
            throw CommonErrors.notImplemented("the option " + name + "=" + text(name, ""));
    }
}
