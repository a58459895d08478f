package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_DAY;
import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.StructType;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// Moves dates and timestamps, and measures between them. Months and days are counted on the wall clock.
final class Shifts {
    private Shifts() {}

    @Binder(name = {"date_add", "dateadd", "date_sub"})
    static Expression byDays(Invocation call) {
        if (call.size() == 3 && !call.name().equals("date_sub")) return UnitArithmetic.add(call);
        DataType days = call.arity(2).type(1);
        boolean text = days == Atomic.STRING && (call.settings().ansi() || Evaluator.isConstant(call.argument(1)));
        if (!text && days != Atomic.NULL && (!days.isIntegral() || days == Atomic.LONG))
            throw call.wrongType(1, "INT, SMALLINT or TINYINT");
        return call.method(
                call.name().equals("date_sub") ? "$date_minus_days" : "$date_plus_days",
                Atomic.DATE,
                call.argument(0, Atomic.DATE),
                call.withAnsi(true).argument(1, Atomic.INT));
    }

    @Scalar(name = "$date_plus_days")
    static int plusDays(int date, int days) {
        return date + days;
    }

    @Scalar(
            name = {"$date_minus_days", "datediff", "date_diff"},
            signature = "date, date -> int")
    static int minusDays(int date, int days) {
        return date - days;
    }

    @Binder(name = {"datediff", "date_diff"})
    static Expression difference(Invocation call) {
        return call.size() == 3 ? UnitArithmetic.difference(call) : call.overload();
    }

    @Scalar(name = "$date_plus_micros")
    static int plusWholeDays(int date, long micros) {
        return date + (int) (micros / PER_DAY);
    }

    @Scalar(
            name = {"add_months", "$date_plus_months"},
            signature = "date, int -> date",
            canFail = true)
    static int plusMonths(int date, int months) {
        return Days.plusMonths(date, months);
    }

    @Scalar(name = "$date_plus_calendar", canFail = true)
    static int plusInterval(int date, IntervalView view, CallSite site) {
        CalendarInterval interval = view.get();
        long shifted = Days.plusMonths(date, interval.months()) + (long) interval.days();
        if (interval.micros() == 0) return Math.toIntExact(shifted);
        if (site.ansi()) throw TimeErrors.timeOnDate();
        Zone zone = new Zone(site.zone());
        return zone.dateOf(Math.addExact(zone.startOfDay(shifted), interval.micros()));
    }

    @Scalar(name = "$timestamp_plus_months", canFail = true)
    static long plusMonths(long time, long months, Zone zone) {
        long local = zone.toLocal(time);
        int date = Days.plusMonths(Math.floorDiv(local, PER_DAY), months);
        return zone.toInstantLike(Micros.of(date, PER_DAY, Math.floorMod(local, PER_DAY)), time);
    }

    static long plusDays(long time, long days, Zone zone) {
        return days == 0
                ? time
                : zone.toInstantLike(Math.addExact(zone.toLocal(time), Math.multiplyExact(days, PER_DAY)), time);
    }

    @Scalar(name = "$timestamp_plus_micros", canFail = true)
    static long plusMicros(long time, long micros, Zone zone) {
        return Math.addExact(plusDays(time, micros / PER_DAY, zone), micros % PER_DAY);
    }

    @Scalar(name = "$timestamp_plus_calendar", canFail = true)
    static long plusInterval(long time, IntervalView view, Zone zone) {
        CalendarInterval interval = view.get();
        return Math.addExact(
                plusDays(plusMonths(time, interval.months(), zone), interval.days(), zone), interval.micros());
    }

    @Scalar(name = "$subtract_dates", canFail = true)
    static long between(int end, int start) {
        return Math.multiplyExact((long) end - start, PER_DAY);
    }

    @Scalar(name = "$subtract_timestamps", canFail = true)
    static long between(long end, long start, Zone zone) {
        return Math.subtractExact(zone.toLocal(end), zone.toLocal(start));
    }

    @Binder(name = "months_between")
    static Expression monthsBetween(Invocation call) {
        return call.withDefaults(2, Literal.TRUE).overload();
    }

    /// Whole for the same day of two months or for two last days; else a month counts as 31 days.
    @Scalar(name = "months_between", signature = "timestamp, timestamp, boolean -> double", canFail = true)
    static double monthsBetween(long end, long start, boolean round, Zone zone) {
        int endDate = zone.dateOf(end);
        int startDate = zone.dateOf(start);
        Days.Civil last = Days.civil(endDate);
        Days.Civil first = Days.civil(startDate);
        double months = 12.0 * (last.year() - first.year()) + last.month() - first.month();
        if (last.day() == first.day() || (lastDay(endDate) == endDate && lastDay(startDate) == startDate))
            return months;
        long seconds = (last.day() - first.day()) * 86_400L
                + (end - zone.startOfDay(endDate)) / PER_SECOND
                - (start - zone.startOfDay(startDate)) / PER_SECOND;
        months += (double) seconds / (31 * 86_400);
        return round ? (double) Math.round(months * 1e8) / 1e8 : months;
    }

    @Scalar(name = "last_day", signature = "date -> date")
    static int lastDay(int date) {
        Days.Civil civil = Days.civil(date);
        return date - civil.day() + Days.lengthOfMonth(civil.year(), civil.month());
    }

    /// A day of the week, by its English name or the first two or three letters of that.
    static final class Weekday extends Prepared {
        int number;

        Weekday(CallSite site) {}

        @Override
        protected void prepare(String text) {
            String name = text.toUpperCase(Locale.ROOT);
            number = IntStream.range(0, 7)
                    .filter(day -> (name.length() == 2 || name.length() == 3)
                            ? DayOfWeek.of(day + 1).name().startsWith(name)
                            : DayOfWeek.of(day + 1).name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> TimeErrors.unknownDay(text));
        }
    }

    @Scalar(name = "next_day", signature = "date, string -> date", lenient = true, nullable = true)
    static int nextDay(int date, Weekday wanted) {
        return date + 1 + Math.floorMod(wanted.number - 1 - Days.weekday(date), 7);
    }

    /// The last instant of a time window.
    @Binder(name = "window_time")
    static Expression windowTime(Invocation call) {
        if (!(call.arity(1).type(0) instanceof StructType window)
                || !window.names().equals(List.of("start", "end")))
            throw call.wrongType(0, "STRUCT<start: TIMESTAMP, end: TIMESTAMP>");
        return call.call("-", Structs.field(call.argument(0), 1), new Literal(1L, DayTimeType.FULL));
    }
}
