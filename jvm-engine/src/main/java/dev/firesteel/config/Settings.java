package dev.firesteel.config;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.ErrorClass;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// The settings that the user gave, at one moment. Keys that [Keys] does not declare are kept as text.
public record Settings(Map<String, String> given) {
    public static final Settings DEFAULTS = new Settings(Map.of());

    private static final ErrorClass INVALID_VALUE = new ErrorClass(
            "INVALID_CONF_VALUE.TYPE_MISMATCH",
            "22022",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "\"{confName}\" must be {confType}, not '{confValue}'.");

    public Settings {
        given = Map.copyOf(given);
    }

    /// The value of a setting that has a default.
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow();
    }

    public <T> Optional<T> find(Setting<T> setting) {
        String text = given.getOrDefault(setting.key(), setting.defaultText());
        return text == null ? Optional.empty() : Optional.of(parse(setting, text));
    }

    public boolean isSet(Setting<?> setting) {
        return given.containsKey(setting.key());
    }

    /// The text of any key: the user's, else the default.
    public Optional<String> text(String key) {
        return Optional.ofNullable(given.get(key)).or(() -> Keys.find(key).map(Setting::defaultText));
    }

    /// These settings with one changed. A value that a declared setting cannot read is refused.
    public Settings with(String key, String text) {
        Keys.find(key).ifPresent(setting -> parse(setting, text));
        Map<String, String> changed = new HashMap<>(given);
        changed.put(key, text);
        return new Settings(changed);
    }

    public Settings without(String key) {
        Map<String, String> changed = new HashMap<>(given);
        changed.remove(key);
        return new Settings(changed);
    }

    public boolean ansi() {
        return get(Keys.ANSI);
    }

    /// Whether two names of columns or fields are the same.
    public boolean sameName(String first, String second) {
        return first.equals(second) || (first.equalsIgnoreCase(second) && !get(Keys.CASE_SENSITIVE));
    }

    public ZoneId zone() {
        return get(Keys.TIME_ZONE);
    }

    private static <T> T parse(Setting<T> setting, String text) {
        try {
            return setting.format().parser().apply(text);
        } catch (RuntimeException e) {
            throw INVALID_VALUE
                    .with(
                            "confName",
                            setting.key(),
                            "confType",
                            setting.format().expected(),
                            "confValue",
                            text)
                    .causedBy(e);
        }
    }

    /// Refuses to go on under a setting whose other values are not implemented.
    public void requireDefault(Setting<?> setting) {
        if (!get(setting).equals(DEFAULTS.get(setting)))
            throw CommonErrors.notImplemented("\"" + setting.key() + "\" set to " + get(setting));
    }
}
