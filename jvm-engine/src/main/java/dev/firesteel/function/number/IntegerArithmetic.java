package dev.firesteel.function.number;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.Scalar.Mode;

/// Arithmetic on the four integer types. With ANSI mode off, a result that does not fit wraps around.
final class IntegerArithmetic {
    private IntegerArithmetic() {}

    @Scalar(name = "$add_integers", mode = Mode.ANSI, canFail = true)
    static long addExact(long left, long right, Width width) {
        long sum = width.wrap(left + right);
        if (((left ^ sum) & (right ^ sum)) < 0) throw ArithmeticErrors.overflow(left, "+", right, "try_add", width);
        return sum;
    }

    @Scalar(name = "$subtract_integers", mode = Mode.ANSI, canFail = true)
    static long subtractExact(long left, long right, Width width) {
        long difference = width.wrap(left - right);
        if (((left ^ right) & (left ^ difference)) < 0)
            throw ArithmeticErrors.overflow(left, "-", right, "try_subtract", width);
        return difference;
    }

    @Scalar(name = "$multiply_integers", mode = Mode.ANSI, canFail = true)
    static long multiplyExact(long left, long right, Width width) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63 || !width.holds(product)) {
            throw ArithmeticErrors.overflow(left, "*", right, "try_multiply", width);
        }
        return product;
    }

    @Scalar(name = "$add_integers", mode = Mode.LEGACY)
    static long add(long left, long right, Width width) {
        return width.wrap(left + right);
    }

    @Scalar(name = "$subtract_integers", mode = Mode.LEGACY)
    static long subtract(long left, long right, Width width) {
        return width.wrap(left - right);
    }

    @Scalar(name = "$multiply_integers", mode = Mode.LEGACY)
    static long multiply(long left, long right, Width width) {
        return width.wrap(left * right);
    }

    @Scalar(name = "$div_integers", mode = Mode.ANSI, canFail = true, nullable = true)
    static long divideExact(long dividend, long divisor) {
        if (divisor == -1 && dividend == Long.MIN_VALUE) throw ArithmeticErrors.overflow(dividend + " div -1");
        return divide(dividend, divisor);
    }

    @Scalar(name = "$div_integers", mode = Mode.LEGACY, lenient = true)
    static long divide(long dividend, long divisor) {
        if (divisor == 0) throw ArithmeticErrors.divideByZero();
        return dividend / divisor;
    }

    /// The sign follows the dividend. Many processors divide 32 bits several times faster than 64.
    @Scalar(name = "$remainder_integers", lenient = true, nullable = true)
    static long remainder(long dividend, long divisor) {
        if (divisor == 0) throw ArithmeticErrors.remainderByZero();
        return (dividend | divisor) >>> 31 == 0 ? (int) dividend % (int) divisor : dividend % divisor;
    }

    @Scalar(name = "$pmod_integers", lenient = true, nullable = true)
    static long positiveRemainder(long dividend, long divisor) {
        long remainder = remainder(dividend, divisor);
        return remainder < 0 && divisor > 0 ? remainder + divisor : remainder;
    }

    @Scalar(name = "$negative_integer", mode = Mode.ANSI, canFail = true)
    static long negateExact(long value, Width width) {
        if ((value & width.wrap(-value)) < 0) throw ArithmeticErrors.overflow("-(" + value + ")");
        return -value;
    }

    @Scalar(name = "$negative_integer", mode = Mode.LEGACY)
    static long negate(long value, Width width) {
        return width.wrap(-value);
    }

    @Scalar(name = "$abs_integer", mode = Mode.ANSI, canFail = true)
    static long absExact(long value, Width width) {
        long magnitude = abs(value, width);
        if (magnitude < 0) throw ArithmeticErrors.overflow("abs(" + value + ")");
        return magnitude;
    }

    @Scalar(name = "$abs_integer", mode = Mode.LEGACY)
    static long abs(long value, Width width) {
        return width.wrap(Math.abs(value));
    }
}
