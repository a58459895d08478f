package dev.firesteel.function.python;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.collection.MapFunctions;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// What the pandas API needs besides SQL's functions: NumPy's division, and times as their microseconds.
final class PandasFunctions {
    private PandasFunctions() {}

    @Scalar(name = "$pandas_float_divide", signature = "double, double -> double")
    static double divide(double left, double right) {
        return left / right;
    }

    @Scalar(name = "$pandas_float_remainder", signature = "double, double -> double")
    static double remainder(double left, double right) {
        double rest = left % right;
        return rest == 0 ? Math.copySign(0, right) : (rest < 0) == (right < 0) ? rest : rest + right;
    }

    /// The quotient that belongs to that remainder.
    @Scalar(name = "$pandas_float_floor_divide", signature = "double, double -> double")
    static double floorDivide(double left, double right) {
        if (right == 0) return left / right;
        double rest = left % right;
        double quotient = (left - rest) / right - (rest != 0 && (rest < 0) != (right < 0) ? 1 : 0);
        return quotient == 0 ? Math.copySign(0, left / right) : Math.ceil(quotient - 0.5);
    }

    @Binder(name = {"$pandas_integer_floor_divide", "$pandas_integer_remainder"})
    static Expression ofIntegers(Invocation call) {
        return call.method(
                call.name().endsWith("divide") ? "$py_int//" : "$py_int%",
                Atomic.LONG,
                List.of(Atomic.LONG, Atomic.LONG));
    }

    /// The first argument's word, with the type of the second.
    @Binder(name = "$pandas_reinterpret")
    static Expression reinterpret(Invocation call) {
        return MapFunctions.retyped(call.arity(2), call.argument(0), call.type(1));
    }

    /// Null in place of NaN.
    @Binder(name = "$pandas_present")
    static Expression present(Invocation call) {
        return new Call(call.name(), WithoutNaN.INSTANCE, call.arity(1).arguments(), call.type(0), true);
    }

    private enum WithoutNaN implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            WordVector values = arguments[0].asWords();
            long[] present = null;
            for (int row = 0; row < rows; row++) {
                if (!Double.isNaN(values.getDouble(row))) continue;
                if (present == null) present = Bits.allSet(rows);
                Bits.clear(present, row);
            }
            return present == null ? values : values.withValidity(Bits.and(values.validity(), present, rows));
        }
    }
}
