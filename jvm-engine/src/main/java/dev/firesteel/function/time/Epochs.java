package dev.firesteel.function.time;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;

/// Times from and to counts since 1970, and from one zone's clock to another's.
final class Epochs {
    private Epochs() {}

    static final class Named extends Prepared {
        Zone zone = new Zone(ZoneOffset.UTC);

        Named(CallSite site) {}

        @Override
        protected void prepare(String text) {
            zone = Zone.named(text);
        }
    }

    @Scalar(name = "unix_date", signature = "date -> int")
    static int daysOf(int date) {
        return date;
    }

    @Scalar(name = "date_from_unix_date", signature = "int -> date")
    static int dateOf(int days) {
        return days;
    }

    @Binder(name = {"unix_seconds", "unix_millis", "unix_micros"})
    static Expression count(Invocation call) {
        return call.method(
                "$whole_units", Atomic.LONG, call.arity(1).argument(0, Atomic.TIMESTAMP), Literal.of(unit(call)));
    }

    @Scalar(name = "$whole_units")
    static long count(long instant, long unit) {
        return Math.floorDiv(instant, unit);
    }

    @Binder(name = {"timestamp_seconds", "timestamp_millis", "timestamp_micros"})
    static Expression after(Invocation call) {
        DataType type = call.arity(1).type(0);
        if (type.isIntegral() || type == Atomic.NULL)
            return call.method("$after_units", Atomic.TIMESTAMP, call.argument(0, Atomic.LONG), Literal.of(unit(call)));
        if (unit(call) != Micros.PER_SECOND) throw call.wrongType(0, "INTEGRAL");
        if (type instanceof DecimalType) return call.method("$after_exact_seconds", Atomic.TIMESTAMP, call.argument(0));
        return Casts.cast(
                call.argument(0, Atomic.DOUBLE),
                Atomic.TIMESTAMP,
                call.withAnsi(false).settings());
    }

    @Scalar(name = "$after_units", canFail = true)
    static long after(long count, long unit) {
        if (Math.multiplyHigh(count, unit) != (count * unit) >> 63)
            throw TimeErrors.overflow("a timestamp of " + count);
        return count * unit;
    }

    @Scalar(name = "$after_exact_seconds", canFail = true)
    static long after(BigDecimal seconds) {
        try {
            return seconds.movePointRight(6).longValueExact();
        } catch (ArithmeticException tooFineOrTooLarge) {
            throw TimeErrors.overflow("a timestamp of " + seconds + " seconds");
        }
    }

    private static long unit(Invocation call) {
        return call.name().endsWith("seconds") ? Micros.PER_SECOND : call.name().endsWith("millis") ? 1000 : 1;
    }

    @Scalar(name = "from_utc_timestamp", signature = "timestamp, string -> timestamp", canFail = true)
    static long fromUtc(long time, Named target) {
        return target.zone.toLocal(time);
    }

    @Scalar(name = "to_utc_timestamp", signature = "timestamp, string -> timestamp", canFail = true)
    static long toUtc(long time, Named source) {
        return source.zone.toInstant(time);
    }

    @Binder(name = "convert_timezone")
    static Expression convert(Invocation written) {
        Invocation call = written.arity(2, 3).size() == 3
                ? written
                : written.withArguments(written.call("current_timezone"), written.argument(0), written.argument(1));
        return call.method(
                "$convert_timezone", Atomic.TIMESTAMP_NTZ, List.of(Atomic.STRING, Atomic.STRING, Atomic.TIMESTAMP_NTZ));
    }

    @Scalar(name = "$convert_timezone", canFail = true)
    static long convert(Named source, Named target, long local) {
        return target.zone.toLocal(source.zone.toInstant(local));
    }
}
