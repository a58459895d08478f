package dev.firesteel.function.number;

import dev.firesteel.function.Scalar;

/// Arithmetic on FLOAT and DOUBLE. Only a zero divisor is an error.
final class FloatingArithmetic {
    private FloatingArithmetic() {}

    @Scalar(name = "$add_doubles")
    static double add(double left, double right) {
        return left + right;
    }

    @Scalar(name = "$add_floats")
    static float add(float left, float right) {
        return left + right;
    }

    @Scalar(name = "$subtract_doubles")
    static double subtract(double left, double right) {
        return left - right;
    }

    @Scalar(name = "$subtract_floats")
    static float subtract(float left, float right) {
        return left - right;
    }

    @Scalar(name = "$multiply_doubles")
    static double multiply(double left, double right) {
        return left * right;
    }

    @Scalar(name = "$multiply_floats")
    static float multiply(float left, float right) {
        return left * right;
    }

    @Scalar(name = "$divide_doubles", lenient = true, nullable = true)
    static double divide(double dividend, double divisor) {
        if (divisor == 0) throw ArithmeticErrors.divideByZero();
        return dividend / divisor;
    }

    /// A remainder is exact, so that of two floats needs no rounding.
    @Scalar(
            name = {"$remainder_doubles", "$remainder_floats"},
            lenient = true,
            nullable = true)
    static double remainder(double dividend, double divisor) {
        if (divisor == 0) throw ArithmeticErrors.remainderByZero();
        return dividend % divisor;
    }

    @Scalar(name = "$pmod_doubles", lenient = true, nullable = true)
    static double positiveRemainder(double dividend, double divisor) {
        double remainder = remainder(dividend, divisor);
        return remainder < 0 ? (remainder + divisor) % divisor : remainder;
    }

    @Scalar(name = "$pmod_floats", lenient = true, nullable = true)
    static float positiveRemainder(float dividend, float divisor) {
        float remainder = (float) remainder(dividend, divisor);
        return remainder < 0 ? (remainder + divisor) % divisor : remainder;
    }

    @Scalar(name = "$negative_double")
    static double negate(double value) {
        return -value;
    }

    @Scalar(name = "$abs_double")
    static double abs(double value) {
        return Math.abs(value);
    }
}
