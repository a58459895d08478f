package dev.firesteel.function.cast;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.time.IntervalText;
import dev.firesteel.function.time.IntervalView;
import dev.firesteel.function.time.Micros;
import dev.firesteel.type.CalendarInterval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Casts from and to intervals. As a number, an interval is a count of its last field. Overflow is an error in either
/// mode.
final class IntervalCasts {
    private IntervalCasts() {}

    /// The months or microseconds in one of the last field of the interval that is made, or else of the one that is
    /// read.
    static final class Unit {
        final long size;

        Unit(CallSite site) {
            size = IntervalText.lastUnit(site.resultType().isAnsiInterval() ? site.resultType() : site.argumentType(0));
        }
    }

    @Scalar(name = "$ansi_interval_to_ansi_interval")
    static long truncate(long value, Unit unit) {
        return unit.size == Micros.PER_SECOND ? value : value - value % unit.size;
    }

    @Scalar(name = "$ansi_interval_to_integer", canFail = true)
    static long toInteger(long value, Unit unit, CastSite cast) {
        return cast.exact(value / unit.size);
    }

    @Scalar(name = "$ansi_interval_to_decimal", canFail = true)
    static BigDecimal toDecimal(long value, Unit unit, CastSite cast) {
        return cast.fit(
                unit.size == Micros.PER_SECOND ? BigDecimal.valueOf(value, 6) : BigDecimal.valueOf(value / unit.size));
    }

    @Scalar(name = "$integer_to_ansi_interval", canFail = true)
    static long fromInteger(long count, Unit unit, CastSite cast) {
        long value = count * unit.size;
        if (Math.multiplyHigh(count, unit.size) != value >> 63 || !cast.width.holds(value)) throw cast.overflow(count);
        return value;
    }

    @Scalar(name = "$decimal_to_ansi_interval", canFail = true)
    static long fromDecimal(BigDecimal count, Unit unit, CastSite cast) {
        BigInteger value = count.multiply(BigDecimal.valueOf(unit.size))
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        if (value.bitLength() >= cast.width.bits()) throw cast.overflow(count);
        return value.longValue();
    }

    @Scalar(name = "$ansi_interval_to_string")
    static void toText(long value, IntervalText format, Result result) {
        format.write(value, result.text());
    }

    @Scalar(name = "$string_to_ansi_interval", canFail = true)
    static long fromText(String text, IntervalText format) {
        return format.read(text);
    }

    @Scalar(name = "$interval_to_string")
    static String toText(IntervalView interval) {
        return IntervalText.of(interval.get());
    }

    /// Bad text gives null in either mode.
    @Scalar(name = "$string_to_interval", nullable = true)
    static @Nullable CalendarInterval fromText(String text) {
        try {
            return CalendarInterval.parse(text);
        } catch (QueryException malformed) {
            return null;
        }
    }
}
