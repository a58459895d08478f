package dev.firesteel.function.time;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// The English names of months and days, from January and Monday. Loading the JDK's locale data would take longer than
/// most queries.
final class Names {
    static final List<String> MONTHS = capitalized(Month.values(), Integer.MAX_VALUE);
    static final List<String> SHORT_MONTHS = capitalized(Month.values(), 3);
    static final List<String> DAYS = capitalized(DayOfWeek.values(), Integer.MAX_VALUE);
    static final List<String> SHORT_DAYS = capitalized(DayOfWeek.values(), 3);

    private Names() {}

    private static List<String> capitalized(Enum<?>[] constants, int letters) {
        return Stream.of(constants)
                .map(Enum::name)
                .map(name -> name.charAt(0)
                        + name.substring(1, Math.min(letters, name.length())).toLowerCase(Locale.ROOT))
                .toList();
    }
}
