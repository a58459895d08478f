package dev.firesteel.function.time;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.function.number.Width;
import dev.firesteel.type.CalendarInterval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Sums and multiples of intervals. Those of months or of microseconds round half up, and never wrap around.
final class IntervalArithmetic {
    private IntervalArithmetic() {}

    @Scalar(name = "$add_intervals", canFail = true)
    static long add(long left, long right, Width width) {
        long sum = width.wrap(left + right);
        if (((left ^ sum) & (right ^ sum)) < 0) throw TimeErrors.intervalOverflow("try_add");
        return sum;
    }

    @Scalar(name = "$subtract_intervals", canFail = true)
    static long subtract(long left, long right, Width width) {
        long difference = width.wrap(left - right);
        if (((left ^ right) & (left ^ difference)) < 0) throw TimeErrors.intervalOverflow("try_subtract");
        return difference;
    }

    @Scalar(name = "$negative_interval", canFail = true)
    static long negate(long value, Width width) {
        if ((value & width.wrap(-value)) < 0) throw TimeErrors.intervalOverflow();
        return -value;
    }

    @Scalar(name = "$abs_interval", canFail = true)
    static long abs(long value, Width width) {
        return value < 0 ? negate(value, width) : value;
    }

    @Scalar(name = "$multiply_interval_by_integer", canFail = true)
    static long multiply(long value, long factor, Width width) {
        long product = value * factor;
        if (Math.multiplyHigh(value, factor) != product >> 63 || !width.holds(product))
            throw TimeErrors.intervalOverflow("try_multiply");
        return product;
    }

    @Scalar(name = "$multiply_interval_by_double", canFail = true)
    static long multiply(long value, double factor, Width width) {
        return rounded((double) value * factor, width);
    }

    @Scalar(name = "$multiply_interval_by_decimal", canFail = true)
    static long multiply(long value, BigDecimal factor, Width width) {
        return rounded(BigDecimal.valueOf(value).multiply(factor), width);
    }

    @Scalar(name = "$divide_interval_by_integer", canFail = true)
    static long divide(long value, long divisor, Width width) {
        if (divisor == 0) throw TimeErrors.intervalByZero();
        if (divisor == -1 && (value & width.wrap(-value)) < 0) throw TimeErrors.intervalOverflow("try_divide");
        return Decimals.divideHalfUp(value, divisor);
    }

    @Scalar(name = "$divide_interval_by_double", canFail = true)
    static long divide(long value, double divisor, Width width) {
        if (divisor == 0) throw TimeErrors.intervalByZero();
        return rounded((double) value / divisor, width);
    }

    @Scalar(name = "$divide_interval_by_decimal", canFail = true)
    static long divide(long value, BigDecimal divisor, Width width) {
        if (divisor.signum() == 0) throw TimeErrors.intervalByZero();
        return rounded(BigDecimal.valueOf(value).divide(divisor, 0, RoundingMode.HALF_UP), width);
    }

    private static long rounded(double value, Width width) {
        double nearest = Math.rint(value);
        double rounded = Math.abs(value - nearest) == 0.5 ? value + Math.copySign(0.5, value) : nearest;
        if (!(rounded >= -0x1p63 && rounded < 0x1p63) || !width.holds((long) rounded))
            throw TimeErrors.intervalOverflow();
        return (long) rounded;
    }

    private static long rounded(BigDecimal value, Width width) {
        BigInteger rounded = value.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        if (rounded.bitLength() >= width.bits()) throw TimeErrors.intervalOverflow();
        return rounded.longValue();
    }

    @Scalar(name = "$add_calendar_intervals", canFail = true)
    static CalendarInterval add(IntervalView left, IntervalView right) {
        CalendarInterval first = left.get();
        CalendarInterval second = right.get();
        return new CalendarInterval(
                Math.addExact(first.months(), second.months()),
                Math.addExact(first.days(), second.days()),
                Math.addExact(first.micros(), second.micros()));
    }

    @Scalar(name = "$subtract_calendar_intervals", canFail = true)
    static CalendarInterval subtract(IntervalView left, IntervalView right) {
        CalendarInterval first = left.get();
        CalendarInterval second = right.get();
        return new CalendarInterval(
                Math.subtractExact(first.months(), second.months()),
                Math.subtractExact(first.days(), second.days()),
                Math.subtractExact(first.micros(), second.micros()));
    }

    @Scalar(name = "$negative_calendar_interval", canFail = true)
    static CalendarInterval negate(IntervalView view) {
        CalendarInterval value = view.get();
        return new CalendarInterval(
                Math.negateExact(value.months()), Math.negateExact(value.days()), Math.negateExact(value.micros()));
    }

    @Scalar(name = "$multiply_calendar_interval", canFail = true, nullable = true)
    static CalendarInterval multiply(IntervalView view, double factor) {
        CalendarInterval value = view.get();
        return ofFractions(factor * value.months(), factor * value.days(), factor * (double) value.micros());
    }

    @Scalar(name = "$divide_calendar_interval", lenient = true, nullable = true)
    static CalendarInterval divide(IntervalView view, double divisor) {
        if (divisor == 0) throw TimeErrors.intervalByZero();
        CalendarInterval value = view.get();
        return ofFractions(value.months() / divisor, value.days() / divisor, (double) value.micros() / divisor);
    }

    /// Part of a month is dropped, and part of a day becomes microseconds.
    private static CalendarInterval ofFractions(double months, double days, double micros) {
        return new CalendarInterval(
                Math.toIntExact((long) months),
                Math.toIntExact((long) days),
                Math.round(micros + Micros.PER_DAY * (days - (int) days)));
    }
}
