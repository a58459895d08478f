package dev.firesteel.function.cast;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.Scalar.Mode;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.function.number.Width;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Casts among numbers and booleans.
final class NumberCasts {
    private NumberCasts() {}

    @Scalar(name = {"$integer_to_boolean", "$timestamp_to_boolean"})
    static boolean isNotZero(long value) {
        return value != 0;
    }

    @Scalar(name = "$double_to_boolean")
    static boolean isNotZero(double value) {
        return value != 0;
    }

    @Scalar(name = "$decimal_to_boolean")
    static boolean isNotZero(Int128 value) {
        return (value.high() | value.low()) != 0;
    }

    @Scalar(name = "$integer_to_integer", mode = Mode.ANSI, canFail = true)
    static long narrowExact(long value, CastSite cast) {
        return cast.exact(value);
    }

    @Scalar(name = "$integer_to_integer", mode = Mode.LEGACY)
    static long narrow(long value, Width width) {
        return width.wrap(value);
    }

    @Scalar(name = "$double_to_integer", mode = Mode.ANSI, canFail = true)
    static long truncateExact(double value, CastSite cast) {
        if (!(Math.abs(value) <= 0x1p63) || !cast.width.holds((long) value)) throw cast.overflow(value);
        return (long) value;
    }

    @Scalar(name = "$double_to_integer", mode = Mode.LEGACY)
    static long truncate(double value, CastSite cast) {
        return cast.to == Atomic.LONG ? (long) value : cast.width.wrap((int) value);
    }

    @Scalar(name = "$decimal_to_integer", canFail = true, wide = "$wide_to_integer")
    static long truncate(long unscaled, CastSite cast) {
        long whole = unscaled / Decimals.powerOfTen(cast.fromScale);
        if (cast.ansi && !cast.width.holds(whole)) throw cast.overflow(BigDecimal.valueOf(unscaled, cast.fromScale));
        return cast.width.wrap(whole);
    }

    @Scalar(name = "$wide_to_integer", canFail = true)
    static long truncate(BigDecimal value, CastSite cast) {
        BigInteger whole = value.toBigInteger();
        if (cast.ansi && (whole.bitLength() > 63 || !cast.width.holds(whole.longValue()))) throw cast.overflow(value);
        return cast.width.wrap(whole.longValue());
    }

    @Scalar(name = "$integer_to_double")
    static double toDouble(long value) {
        return (double) value;
    }

    @Scalar(name = "$decimal_to_double", wide = "$wide_to_double")
    static double toDouble(long unscaled, CastSite cast) {
        return Decimals.toDouble(unscaled, cast.fromScale);
    }

    @Scalar(name = "$wide_to_double")
    static double toDouble(BigDecimal value) {
        return value.doubleValue();
    }

    @Scalar(name = "$integer_to_float")
    static float toFloat(long value) {
        return (float) value;
    }

    @Scalar(name = "$double_to_float")
    static float toFloat(double value) {
        return (float) value;
    }

    @Scalar(name = "$decimal_to_float")
    static float toFloat(BigDecimal value) {
        return value.floatValue();
    }

    @Scalar(name = "$widen_decimal", wide = "$widen_wide")
    static long widen(long unscaled, CastSite cast) {
        return Decimals.scaleUp(unscaled, cast.toScale - cast.fromScale);
    }

    @Scalar(name = "$widen_wide")
    static Int128 widen(Int128 unscaled, CastSite cast) {
        return unscaled.multiplyExact(Int128.powerOfTen(cast.toScale - cast.fromScale));
    }

    @Scalar(
            name = {"$decimal_to_decimal", "$integer_to_decimal"},
            lenient = true,
            wide = "$wide_to_decimal")
    static long rescale(long unscaled, CastSite cast) {
        long rescaled = Decimals.rescale(unscaled, cast.toScale - cast.fromScale);
        if (!Decimals.fits(rescaled, cast.toPrecision))
            throw Decimals.outOfRange(BigDecimal.valueOf(unscaled, cast.fromScale), (DecimalType) cast.to);
        return rescaled;
    }

    @Scalar(name = "$wide_to_decimal", lenient = true)
    static BigDecimal rescale(BigDecimal value, CastSite cast) {
        return cast.fit(value);
    }

    /// Rounds the digits that the double prints as, not its exact value.
    @Scalar(name = "$double_to_decimal", lenient = true, nullable = true)
    static @Nullable Int128 toDecimal(double value, CastSite cast) {
        double quick = Decimals.roundScaled(value, cast.toScale);
        if (!Double.isNaN(quick) && Decimals.fits((long) quick, cast.toPrecision)) return Int128.of((long) quick);
        return Double.isFinite(value)
                ? Int128.of(cast.fit(BigDecimal.valueOf(value)).unscaledValue())
                : null;
    }

    @Scalar(name = "$integer_to_binary")
    static void toBytes(long value, CastSite cast, Result result) {
        for (int shift = Width.bitsOf(cast.from) - 8; shift >= 0; shift -= 8)
            result.text().write((int) (value >> shift));
    }
}
