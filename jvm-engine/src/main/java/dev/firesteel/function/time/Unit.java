package dev.firesteel.function.time;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The units that times are truncated to and counted in.
enum Unit {
    MICROSECOND(1, 0),
    MILLISECOND(1000, 0),
    SECOND(Micros.PER_SECOND, 0),
    MINUTE(Micros.PER_MINUTE, 0),
    HOUR(Micros.PER_HOUR, 0),
    DAY(Micros.PER_DAY, 0),
    WEEK(7 * Micros.PER_DAY, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12);

    /// One of these two is 0.
    final long micros;

    final int months;

    Unit(long micros, int months) {
        this.micros = micros;
        this.months = months;
    }

    static @Nullable Unit named(String name) {
        return Stream.of(values())
                .filter(unit -> unit.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }
}
