package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_DAY;
import static dev.firesteel.function.time.Micros.PER_HOUR;
import static dev.firesteel.function.time.Micros.PER_MINUTE;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `trunc` and `date_trunc`. A unit that they do not know gives null.
final class Truncation {
    private Truncation() {}

    static final class Level extends Prepared {
        @Nullable
        Unit unit;

        Level(CallSite site) {}

        @Override
        protected void prepare(String text) {
            unit = switch (text.toUpperCase(Locale.ROOT)) {
                case "YYYY", "YY" -> Unit.YEAR;
                case "MON", "MM" -> Unit.MONTH;
                case "DD" -> Unit.DAY;
                default -> Unit.named(text);
            };
        }
    }

    @Scalar(name = "trunc", signature = "date, string -> date", nullable = true)
    static long ofDate(int date, Level level, Result result) {
        return level.unit == null || level.unit.compareTo(Unit.WEEK) < 0
                ? result.setNull()
                : firstDay(date, level.unit);
    }

    @Scalar(name = "date_trunc", signature = "string, timestamp -> timestamp", nullable = true, canFail = true)
    static long ofTimestamp(Level level, long instant, Zone zone, Result result) {
        Unit unit = level.unit;
        if (unit == null) return result.setNull();
        if (unit.compareTo(Unit.DAY) > 0) return zone.startOfDay(firstDay(zone.dateOf(instant), unit));
        long local = zone.toLocal(instant);
        // Dividing by a constant is several times faster than by a field.
        long excess = switch (unit) {
            case DAY -> Math.floorMod(local, PER_DAY);
            case HOUR -> Math.floorMod(local, PER_HOUR);
            case MINUTE -> Math.floorMod(local, PER_MINUTE);
            default -> Math.floorMod(local, unit.micros);
        };
        return zone.toInstantLike(Math.subtractExact(local, excess), instant);
    }

    private static long firstDay(int date, Unit unit) {
        if (unit == Unit.WEEK) return (long) date - Days.weekday(date);
        Days.Civil civil = Days.civil(date);
        return unit == Unit.MONTH
                ? date - civil.day() + 1L
                : Days.of(civil.year(), civil.month() - (civil.month() - 1) % unit.months, 1);
    }
}
