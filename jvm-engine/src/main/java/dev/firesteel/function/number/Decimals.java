package dev.firesteel.function.number;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/// Unscaled decimals in single words. Whatever outgrows a word throws `ArithmeticException`, which hands the batch to
/// the method's wide twin.
public final class Decimals {
    private static final long[] POWERS = LongStream.iterate(1, power -> power * 10)
            .limit(DecimalType.WORD_PRECISION + 1)
            .toArray();

    private Decimals() {}

    public static long powerOfTen(int exponent) {
        if (exponent >= POWERS.length) throw new ArithmeticException("more digits than a word holds");
        return POWERS[exponent];
    }

    public static boolean fits(long unscaled, int precision) {
        return precision >= POWERS.length || (unscaled < POWERS[precision] && unscaled > -POWERS[precision]);
    }

    public static long scaleUp(long unscaled, int digits) {
        return Math.multiplyExact(unscaled, powerOfTen(digits));
    }

    /// Adds digits after the point or, for a negative number of them, rounds them away half up.
    public static long rescale(long unscaled, int digits) {
        return digits >= 0 ? scaleUp(unscaled, digits) : divideHalfUp(unscaled, powerOfTen(-digits));
    }

    public static long divideHalfUp(long dividend, long divisor) {
        long quotient = Math.divideExact(dividend, divisor);
        long remainder = Math.abs(dividend - quotient * divisor);
        return remainder >= Math.absExact(divisor) - remainder
                ? quotient + (((dividend ^ divisor) >> 63) | 1)
                : quotient;
    }

    /// The nearest double. Where both operands are exact, one division rounds correctly.
    public static double toDouble(long unscaled, int scale) {
        if (unscaled > -(1L << 53) && unscaled < 1L << 53 && scale < POWERS.length)
            return (double) unscaled / (double) POWERS[scale];
        return BigDecimal.valueOf(unscaled, scale).doubleValue();
    }

    /// The whole number nearest to `value` times ten to the `scale`, or NaN where that is so near a tie, or so large,
    /// that only the decimal digits of `value` can tell.
    public static double roundScaled(double value, int scale) {
        if (scale < 0 || scale >= POWERS.length) return Double.NaN;
        double scaled = value * (double) POWERS[scale];
        double nearest = Math.rint(scaled);
        return 0.5 - Math.abs(scaled - nearest) > Math.abs(scaled) * 1e-15 ? nearest : Double.NaN;
    }

    /// A value rounded half up to a type, or an error if it has too many digits.
    public static BigDecimal fit(BigDecimal value, DecimalType type) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) throw outOfRange(value, type);
        return rounded;
    }

    public static QueryException outOfRange(BigDecimal value, DecimalType type) {
        return ArithmeticErrors.decimalOutOfRange(value, type);
    }

    /// The decimal type in which to read a value of any other.
    public static DecimalType toHold(DataType type) {
        return type instanceof DecimalType || type.isIntegral()
                ? Coercion.asDecimal(type)
                : new DecimalType(DecimalType.MAX_PRECISION, 18);
    }
}
