package dev.firesteel.function.python;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.number.Decimals;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Python's operations on one or two numbers. Each gives null where Python raises or outgrows 64 bits.
final class NumberKernels {
    private static final long EXACT = 1L << 53;

    private NumberKernels() {}

    @Scalar(name = "$py=")
    static boolean equal(double left, double right) {
        return left == right;
    }

    @Scalar(name = "$py<")
    static boolean less(double left, double right) {
        return left < right;
    }

    @Scalar(name = "$py<=")
    static boolean atMost(double left, double right) {
        return left <= right;
    }

    @Scalar(name = "$py>")
    static boolean greater(double left, double right) {
        return left > right;
    }

    @Scalar(name = "$py>=")
    static boolean atLeast(double left, double right) {
        return left >= right;
    }

    @Scalar(name = "$py_exact_double", nullable = true)
    static double exact(long value, Result result) {
        return value >= -EXACT && value <= EXACT ? (double) value : result.setNull();
    }

    /// A result that is the same whether its operands were ints or floats.
    @Scalar(name = "$py_either", nullable = true)
    static double either(double value, Result result) {
        return Math.abs(value) < EXACT && Double.doubleToRawLongBits(value) != Long.MIN_VALUE
                ? value
                : result.setNull();
    }

    @Scalar(name = "$py_int+", nullable = true)
    static long add(long left, long right, Result result) {
        long sum = left + right;
        return ((left ^ sum) & (right ^ sum)) < 0 ? result.setNull() : sum;
    }

    @Scalar(name = "$py_int-", nullable = true)
    static long subtract(long left, long right, Result result) {
        long difference = left - right;
        return ((left ^ right) & (left ^ difference)) < 0 ? result.setNull() : difference;
    }

    @Scalar(name = "$py_int*", nullable = true)
    static long multiply(long left, long right, Result result) {
        return Math.multiplyHigh(left, right) != (left * right) >> 63 ? result.setNull() : left * right;
    }

    @Scalar(name = "$py_int//", nullable = true)
    static long floorDivide(long left, long right, Result result) {
        return right == 0 || (left == Long.MIN_VALUE && right == -1) ? result.setNull() : Math.floorDiv(left, right);
    }

    @Scalar(name = "$py_int%", nullable = true)
    static long modulo(long left, long right, Result result) {
        return right == 0 ? result.setNull() : Math.floorMod(left, right);
    }

    @Scalar(name = "$py_int**", nullable = true)
    static long power(long base, long exponent, Result result) {
        if (exponent < 0 || exponent > Long.SIZE) return result.setNull();
        long product = 1;
        for (long done = 0; done < exponent; done++) product = multiply(product, base, result);
        return product;
    }

    @Scalar(name = "$py_int_abs", nullable = true)
    static long absolute(long value, Result result) {
        return value == Long.MIN_VALUE ? result.setNull() : Math.abs(value);
    }

    @Scalar(name = "$py_float+")
    static double addFloats(double left, double right) {
        return left + right;
    }

    @Scalar(name = "$py_float-")
    static double subtractFloats(double left, double right) {
        return left - right;
    }

    @Scalar(name = "$py_float*")
    static double multiplyFloats(double left, double right) {
        return left * right;
    }

    @Scalar(name = "$py_float/", nullable = true)
    static double divide(double left, double right, Result result) {
        return right == 0 ? result.setNull() : left / right;
    }

    /// The remainder has the divisor's sign, even where it is zero.
    @Scalar(name = "$py_float%", nullable = true)
    static double moduloFloats(double left, double right, Result result) {
        if (right == 0 || !Double.isFinite(left) || !Double.isFinite(right)) return result.setNull();
        double rest = left % right;
        return rest == 0 ? Math.copySign(0, right) : (rest < 0) == (right < 0) ? rest : rest + right;
    }

    /// The quotient that belongs to that remainder. Where it is large, rounding decides, which is left to Python.
    @Scalar(name = "$py_float//", nullable = true)
    static double floorDivideFloats(double left, double right, Result result) {
        if (!(Math.abs(left / right) < 0x1p40) || !Double.isFinite(right)) return result.setNull();
        double rest = left % right;
        double quotient = Math.rint((left - rest) / right) - (rest != 0 && (rest < 0) != (right < 0) ? 1 : 0);
        return quotient == 0 ? Math.copySign(0, left / right) : quotient;
    }

    @Scalar(name = "$py_float_abs")
    static double absoluteFloat(double value) {
        return Math.abs(value);
    }

    @Scalar(name = "$py_sqrt", nullable = true)
    static double root(double value, Result result) {
        return value < 0 ? result.setNull() : Math.sqrt(value);
    }

    @Scalar(name = "$py_trunc", nullable = true)
    static long truncate(double value, Result result) {
        return Math.abs(value) < 0x1p63 ? (long) value : result.setNull();
    }

    @Scalar(name = "$py_floor", nullable = true)
    static long floor(double value, Result result) {
        return truncate(Math.floor(value), result);
    }

    @Scalar(name = "$py_ceil", nullable = true)
    static long ceiling(double value, Result result) {
        return truncate(Math.ceil(value), result);
    }

    @Scalar(name = "$py_rint", nullable = true)
    static long nearest(double value, Result result) {
        return truncate(Math.rint(value), result);
    }

    /// Ties are judged by the double's exact value, and go to the even digit.
    @Scalar(name = "$py_round")
    static double round(double value, int digits) {
        if (!Double.isFinite(value)) return value;
        double scaled = Decimals.roundScaled(value, digits);
        double rounded = Double.isNaN(scaled)
                ? new BigDecimal(value).setScale(digits, RoundingMode.HALF_EVEN).doubleValue()
                : scaled / Decimals.powerOfTen(digits);
        return Math.copySign(rounded, value);
    }

    /// Java's functions may differ in the last digit from those of the C library, which CPython calls. So these are the
    /// C library's too.
    static final class Library extends Prepared {
        private static final Linker LINKER = Linker.nativeLinker();
        private static final MethodHandle UNARY = LINKER.downcallHandle(
                FunctionDescriptor.of(ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE), Linker.Option.critical(false));
        private static final MethodHandle BINARY = LINKER.downcallHandle(
                FunctionDescriptor.of(ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE),
                Linker.Option.critical(false));

        private MemorySegment function = MemorySegment.NULL;
        private boolean binary;

        Library(CallSite site) {}

        @Override
        protected void prepare(String name) {
            function = LINKER.defaultLookup().findOrThrow(name);
            binary = name.equals("pow") || name.equals("atan2");
        }

        double call(double first, double second) {
            try {
                return binary
                        ? (double) BINARY.invokeExact(function, first, second)
                        : (double) UNARY.invokeExact(function, first);
            } catch (Throwable impossible) {
                throw new IllegalStateException(impossible);
            }
        }
    }

    @Scalar(name = "$py_libm", nullable = true)
    static double library(double first, double second, Library library, Result result) {
        double value = library.call(first, second);
        return Double.isFinite(first) && Double.isFinite(second) && Double.isFinite(value) ? value : result.setNull();
    }
}
