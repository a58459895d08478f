package dev.firesteel.function.format;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A number format of `to_number` and `to_char`, such as `S$9,999.00`.
///
/// @param text as the user wrote it
/// @param groups the runs of `0` and `9` before the point, as separators divide them
/// @param scale the digits after the point
record Picture(String text, Sign before, boolean currency, List<Group> groups, boolean point, int scale, Sign after) {
    enum Sign {
        NONE,
        /// `+` or `-`
        S,
        /// `-` or a space
        MI,
        /// Angle brackets around a negative number.
        PR
    }

    /// @param zeros whether it starts with `0`, and so has all of its digits written
    record Group(int digits, boolean zeros) {}

    private static final Pattern SHAPE = Pattern.compile("(S|MI)?(\\$)?([09,]*)(\\.)?([09]*)(S|MI|PR)?");

    static Picture parse(String text) {
        String format = text.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.');
        if (format.isEmpty()) throw FormatErrors.EMPTY.with("format", text);
        if (!has(format, "[09]")) throw FormatErrors.NO_DIGIT.with("format", text);
        if (has(format, "^[^$]*[09][^$]*\\$")) throw FormatErrors.LATE_CURRENCY.with("format", text);
        if (has(format, "^[^$]*\\.[^$]*\\$")) throw FormatErrors.CURRENCY_AFTER_POINT.with("format", text);
        if (has(format, "^[^.]*((?<![09]),|,(?![09]))")) throw FormatErrors.LOOSE_SEPARATOR.with("format", text);
        if (has(format, "\\..*,")) throw FormatErrors.SEPARATOR_AFTER_POINT.with("format", text);
        for (String token : List.of(".", "S", "MI", "$", "PR")) {
            if (format.indexOf(token) != format.lastIndexOf(token)) {
                throw FormatErrors.REPEATED.with("format", text, "token", token);
            }
        }
        Matcher parts = SHAPE.matcher(format);
        if (!parts.matches()) throw FormatErrors.MISPLACED.with("format", text);
        List<Group> groups = Stream.of(parts.group(3).split(",", -1))
                .map(digits -> new Group(digits.length(), digits.startsWith("0")))
                .toList();
        return new Picture(
                text,
                sign(parts.group(1)),
                parts.group(2) != null,
                groups,
                parts.group(4) != null,
                parts.group(5).length(),
                sign(parts.group(6)));
    }

    int wholeDigits() {
        int digits = 0;
        for (Group group : groups) digits += group.digits;
        return digits;
    }

    private static boolean has(String format, String pattern) {
        return Pattern.compile(pattern).matcher(format).find();
    }

    private static Sign sign(@Nullable String token) {
        return token == null ? Sign.NONE : Sign.valueOf(token);
    }
}
