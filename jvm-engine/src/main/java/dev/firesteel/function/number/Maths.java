package dev.firesteel.function.number;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;

/// Powers, logarithms and trigonometry. `StrictMath` is used where Spark uses it, so that the last digit agrees.
final class Maths {
    private Maths() {}

    @Scalar(name = "pi")
    static double pi() {
        return Math.PI;
    }

    @Scalar(name = "e")
    static double e() {
        return Math.E;
    }

    @Scalar(name = "sqrt", nullable = true)
    static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @Scalar(name = "cbrt", nullable = true)
    static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @Scalar(name = "rint", nullable = true)
    static double rint(double value) {
        return Math.rint(value);
    }

    @Scalar(name = {"pow", "power"})
    static double pow(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @Scalar(name = "hypot")
    static double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    @Scalar(name = "exp", nullable = true)
    static double exp(double value) {
        return StrictMath.exp(value);
    }

    @Scalar(name = "expm1", nullable = true)
    static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @Scalar(
            name = {"ln", "log"},
            nullable = true)
    static double ln(double value, Result result) {
        return value <= 0 ? result.setNull() : StrictMath.log(value);
    }

    @Scalar(name = "log", nullable = true)
    static double log(double base, double value, Result result) {
        return base <= 0 ? result.setNull() : ln(value, result) / StrictMath.log(base);
    }

    @Scalar(name = "log2", nullable = true)
    static double log2(double value, Result result) {
        return log(2, value, result);
    }

    @Scalar(name = "log10", nullable = true)
    static double log10(double value, Result result) {
        return value <= 0 ? result.setNull() : StrictMath.log10(value);
    }

    @Scalar(name = "log1p", nullable = true)
    static double log1p(double value, Result result) {
        return value <= -1 ? result.setNull() : StrictMath.log1p(value);
    }

    @Scalar(name = "sin", nullable = true)
    static double sin(double value) {
        return Math.sin(value);
    }

    @Scalar(name = "cos", nullable = true)
    static double cos(double value) {
        return Math.cos(value);
    }

    @Scalar(name = "tan", nullable = true)
    static double tan(double value) {
        return Math.tan(value);
    }

    @Scalar(name = "asin", nullable = true)
    static double asin(double value) {
        return Math.asin(value);
    }

    @Scalar(name = "acos", nullable = true)
    static double acos(double value) {
        return Math.acos(value);
    }

    @Scalar(name = "atan", nullable = true)
    static double atan(double value) {
        return Math.atan(value);
    }

    @Scalar(name = "sinh", nullable = true)
    static double sinh(double value) {
        return Math.sinh(value);
    }

    @Scalar(name = "cosh", nullable = true)
    static double cosh(double value) {
        return Math.cosh(value);
    }

    @Scalar(name = "tanh", nullable = true)
    static double tanh(double value) {
        return Math.tanh(value);
    }

    @Scalar(name = "cot", nullable = true)
    static double cot(double value) {
        return 1 / Math.tan(value);
    }

    @Scalar(name = "sec", nullable = true)
    static double sec(double value) {
        return 1 / Math.cos(value);
    }

    @Scalar(name = "csc", nullable = true)
    static double csc(double value) {
        return 1 / Math.sin(value);
    }

    /// The two zeros count as one.
    @Scalar(name = "atan2")
    static double atan2(double y, double x) {
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @Scalar(name = "asinh", nullable = true)
    static double asinh(double value) {
        return value == Double.NEGATIVE_INFINITY ? value : StrictMath.log(value + Math.sqrt(value * value + 1));
    }

    @Scalar(name = "acosh", nullable = true)
    static double acosh(double value) {
        return StrictMath.log(value + Math.sqrt(value * value - 1));
    }

    @Scalar(name = "atanh", nullable = true)
    static double atanh(double value) {
        return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
    }

    @Scalar(name = "degrees", nullable = true)
    static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @Scalar(name = "radians", nullable = true)
    static double radians(double value) {
        return Math.toRadians(value);
    }

    @Scalar(
            name = {"signum", "sign"},
            nullable = true)
    static double signum(double value) {
        return Math.signum(value);
    }

    @Scalar(
            name = {"signum", "sign"},
            signature = {"year_month -> double", "day_time -> double"},
            nullable = true)
    static double signum(long interval) {
        return Long.signum(interval);
    }

    /// Null where it does not fit BIGINT.
    @Scalar(name = "factorial", nullable = true)
    static long factorial(int number, Result result) {
        if (number < 0 || number > 20) return result.setNull();
        long product = 1;
        for (int factor = 2; factor <= number; factor++) product *= factor;
        return product;
    }

    /// Buckets count from 1, from the first bound towards the second. Values outside get 0 or `buckets + 1`.
    @Scalar(name = "width_bucket", nullable = true)
    static long bucket(double value, double first, double last, long buckets, Result result) {
        boolean bounded = Double.isFinite(first) && Double.isFinite(last) && first != last;
        if (!bounded || buckets <= 0 || buckets == Long.MAX_VALUE || Double.isNaN(value)) return result.setNull();
        if (first < last ? value < first : value > first) return 0;
        if (first < last ? value >= last : value <= last) return buckets + 1;
        return (long) ((double) buckets * (value - first) / (last - first)) + 1;
    }

    @Scalar(
            name = "width_bucket",
            signature = {
                "year_month, year_month, year_month, bigint -> bigint",
                "day_time, day_time, day_time, bigint -> bigint"
            },
            nullable = true)
    static long intervalBucket(long value, long first, long last, long buckets, Result result) {
        return bucket((double) value, (double) first, (double) last, buckets, result);
    }
}
