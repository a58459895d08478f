package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_DAY;
import static dev.firesteel.function.time.Micros.PER_MINUTE;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.YearMonthType;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// `extract` and `date_part`: a field, by its name, of a date, a timestamp or an interval.
final class Extract {
    private static final DecimalType SECONDS = new DecimalType(8, 6);

    private Extract() {}

    @Binder(name = {"extract", "date_part", "datepart"})
    static Expression extract(Invocation call) {
        if (!(call.arity(2).constant(0, Atomic.STRING).value() instanceof String written))
            return Literal.nullOf(Atomic.DOUBLE);
        String field = canonical(written.toLowerCase(Locale.ROOT));
        DataType type = call.type(1);
        Expression part = field == null
                ? null
                : type.isAnsiInterval() || type == Atomic.CALENDAR_INTERVAL
                        ? ofInterval(call, field)
                        : ofTime(call, field);
        if (part == null) throw TimeErrors.unknownField(written, type);
        return part;
    }

    private static @Nullable String canonical(String field) {
        return switch (field) {
            case "year", "y", "years", "yr", "yrs" -> "year";
            case "quarter", "qtr" -> "quarter";
            case "month", "mon", "mons", "months" -> "month";
            case "week", "w", "weeks" -> "weekofyear";
            case "day", "d", "days" -> "day";
            case "dayofweek", "dow" -> "dayofweek";
            case "dayofweek_iso", "dow_iso" -> "$dayofweek_iso";
            case "yearofweek" -> "$yearofweek";
            case "doy" -> "dayofyear";
            case "hour", "h", "hours", "hr", "hrs" -> "hour";
            case "minute", "m", "min", "mins", "minutes" -> "minute";
            case "second", "s", "sec", "seconds", "secs" -> "second";
            default -> null;
        };
    }

    private static Expression ofTime(Invocation call, String field) {
        if (!field.equals("second")) return call.call(field, call.argument(1));
        return call.method(
                "$micros_of_minute",
                SECONDS,
                call.type(1) == Atomic.TIMESTAMP_NTZ ? call.argument(1) : call.argument(1, Atomic.TIMESTAMP));
    }

    private static @Nullable Expression ofInterval(Invocation call, String field) {
        Unit unit = Unit.named(field);
        if (unit == null || unit == Unit.QUARTER) return null;
        Expression amount = call.argument(1);
        if (amount.type() == Atomic.CALENDAR_INTERVAL) {
            if (unit == Unit.DAY) return call.method("$calendar_days", Atomic.INT, amount);
            amount = call.method(unit.months > 0 ? "$calendar_months" : "$calendar_micros", Atomic.LONG, amount);
        } else if (!hasField(amount.type(), unit)) {
            return null;
        }
        long size = unit == Unit.SECOND ? 1 : unit.months + unit.micros;
        long range = switch (unit) {
            case MONTH -> 12;
            case HOUR -> 24;
            case MINUTE -> 60;
            case SECOND -> PER_MINUTE;
            default -> Long.MAX_VALUE;
        };
        DataType type = unit == Unit.SECOND ? SECONDS : range == Long.MAX_VALUE ? Atomic.INT : Atomic.BYTE;
        return call.method("$interval_part", type, amount, Literal.of(size), Literal.of(range));
    }

    private static boolean hasField(DataType type, Unit unit) {
        Set<? extends Enum<?>> fields = type instanceof DayTimeType(var start, var end)
                ? EnumSet.range(start, end)
                : EnumSet.range(((YearMonthType) type).start(), ((YearMonthType) type).end());
        return fields.stream().anyMatch(field -> field.name().equals(unit.name()));
    }

    @Scalar(name = "$interval_part")
    static long part(long amount, long size, long range) {
        return amount / size % range;
    }

    @Scalar(name = "$calendar_months")
    static int months(IntervalView interval) {
        return interval.get().months();
    }

    @Scalar(name = "$calendar_days")
    static int days(IntervalView interval) {
        return interval.get().days() + (int) (interval.get().micros() / PER_DAY);
    }

    @Scalar(name = "$calendar_micros")
    static long micros(IntervalView interval) {
        return interval.get().micros();
    }
}
