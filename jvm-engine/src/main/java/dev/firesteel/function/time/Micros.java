package dev.firesteel.function.time;

import dev.firesteel.type.DayTimeType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/// The microseconds in each unit of fixed length.
public final class Micros {
    public static final long PER_SECOND = 1_000_000;
    public static final long PER_MINUTE = 60 * PER_SECOND;
    public static final long PER_HOUR = 60 * PER_MINUTE;
    public static final long PER_DAY = 24 * PER_HOUR;

    private Micros() {}

    public static long per(DayTimeType.Field field) {
        return switch (field) {
            case DAY -> PER_DAY;
            case HOUR -> PER_HOUR;
            case MINUTE -> PER_MINUTE;
            case SECOND -> PER_SECOND;
        };
    }

    /// The time that is `micros`, which is not negative, after a count of units. The earliest timestamp lies after the
    /// start of its day, so only the sum may be checked for overflow.
    public static long of(long count, long unit, long micros) {
        if (count >= 0) return Math.addExact(Math.multiplyExact(count, unit), micros);
        return Math.addExact(Math.multiplyExact(count + 1, unit), micros - unit);
    }

    public static LocalDateTime toDateTime(long local) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(local, PER_SECOND), (int) Math.floorMod(local, PER_SECOND) * 1000, ZoneOffset.UTC);
    }
}
