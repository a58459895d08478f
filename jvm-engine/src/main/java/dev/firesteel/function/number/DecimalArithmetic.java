package dev.firesteel.function.number;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.MethodKernel;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Arithmetic on decimals: in words, and for a batch in which some value outgrows a word, in a wide twin.
///
/// A word has fewer digits than any type whose precision had to be capped, so only the twins check the precision.
final class DecimalArithmetic {
    /// How many digits after the point a result keeps when it cannot keep them all.
    private static final int LEAST_SCALE = 6;

    private DecimalArithmetic() {}

    static Call resolve(Invocation call, String operation, Expression leftOperand, Expression rightOperand) {
        Expression left = asDecimal(leftOperand, call.settings());
        Expression right = asDecimal(rightOperand, call.settings());
        DecimalType first = (DecimalType) left.type();
        DecimalType second = (DecimalType) right.type();
        int firstWhole = first.precision() - first.scale();
        int secondWhole = second.precision() - second.scale();
        int scale = switch (operation) {
            case "multiply" -> first.scale() + second.scale();
            case "divide" -> Math.max(LEAST_SCALE, first.scale() + second.precision() + 1);
            default -> Math.max(first.scale(), second.scale());
        };
        int whole = switch (operation) {
            case "multiply" -> firstWhole + secondWhole + 1;
            case "divide" -> firstWhole + second.scale();
            case "remainder", "pmod" -> Math.min(firstWhole, secondWhole);
            default -> Math.max(firstWhole, secondWhole) + 1;
        };
        if (operation.equals("div")) return call.method("$div_decimals", Atomic.LONG, left, right);
        int excess = Math.min(whole, DecimalType.MAX_PRECISION)
                + Math.min(scale, DecimalType.MAX_PRECISION)
                - DecimalType.MAX_PRECISION;
        // A quotient has no exact scale to keep, so both parts give up digits.
        boolean shares =
                operation.equals("divide") && excess > 0 && !call.settings().get(Keys.ALLOW_PRECISION_LOSS);
        DecimalType type = shares
                ? new DecimalType(
                        DecimalType.MAX_PRECISION, Math.min(scale, DecimalType.MAX_PRECISION) - excess / 2 - 1)
                : capped(whole, scale, call.settings());
        boolean adds = operation.equals("add") || operation.equals("subtract");
        if ((!adds && !operation.equals("multiply")) || type.scale() < scale) {
            return call.method("$" + operation + "_decimals", type, left, right);
        }
        if (adds && whole + scale > DecimalType.MAX_PRECISION && first.scale() != second.scale()) {
            return call.method("$" + operation + "_decimals", type, left, right);
        }
        if (adds) {
            left = Casts.coerce(left, DecimalType.bounded(firstWhole + scale, scale), call.settings());
            right = Casts.coerce(right, DecimalType.bounded(secondWhole + scale, scale), call.settings());
        }
        Call unscaled = call.method("$" + operation + (type.isWide() ? "_unscaled" : "_words"), type, left, right);
        // The optimizer moves only what cannot fail, and a result with room for all its digits cannot.
        return whole + scale <= DecimalType.MAX_PRECISION ? MethodKernel.infallible(unscaled) : unscaled;
    }

    /// An integer literal counts only the digits that it has.
    private static Expression asDecimal(Expression operand, Settings settings) {
        if (operand instanceof Literal(Long value, DataType type) && type != Atomic.BYTE) {
            BigDecimal number = BigDecimal.valueOf(value);
            return new Literal(number, new DecimalType(number.precision(), 0));
        }
        return Casts.coerce(operand, Coercion.asDecimal(operand.type()), settings);
    }

    private static DecimalType capped(int whole, int scale, Settings settings) {
        if (whole + scale <= DecimalType.MAX_PRECISION || !settings.get(Keys.ALLOW_PRECISION_LOSS)) {
            return DecimalType.bounded(Math.max(1, whole + scale), scale);
        }
        return new DecimalType(
                DecimalType.MAX_PRECISION, Math.max(DecimalType.MAX_PRECISION - whole, Math.min(scale, LEAST_SCALE)));
    }

    /// The scales of a call's operands and result.
    static final class Scales {
        final int left;
        final int right;
        final int common;
        final DecimalType result;

        Scales(CallSite site) {
            left = site.scale(0);
            right = site.scale(1);
            common = Math.max(left, right);
            result = site.resultType() instanceof DecimalType type ? type : Coercion.asDecimal(site.resultType());
        }

        long alignLeft(long unscaled) {
            return Decimals.scaleUp(unscaled, common - left);
        }

        long alignRight(long unscaled) {
            return Decimals.scaleUp(unscaled, common - right);
        }

        Int128 checked(Int128 unscaled) {
            if (!unscaled.fitsPrecision(result.precision()))
                throw Decimals.outOfRange(unscaled.toDecimal(result.scale()), result);
            return unscaled;
        }
    }

    // Results of at most 18 digits, which cannot overflow.

    @Scalar(name = "$add_words")
    static long addWords(long left, long right) {
        return left + right;
    }

    @Scalar(name = "$subtract_words")
    static long subtractWords(long left, long right) {
        return left - right;
    }

    @Scalar(name = "$multiply_words")
    static long multiplyWords(long left, long right) {
        return left * right;
    }

    // Results that need no rounding.

    @Scalar(name = "$add_unscaled", lenient = true, wide = "$add_128")
    static long addUnscaled(long left, long right) {
        return Math.addExact(left, right);
    }

    @Scalar(name = "$subtract_unscaled", lenient = true, wide = "$subtract_128")
    static long subtractUnscaled(long left, long right) {
        return Math.subtractExact(left, right);
    }

    @Scalar(name = "$multiply_unscaled", lenient = true, wide = "$multiply_128")
    static long multiplyUnscaled(long left, long right) {
        return Math.multiplyExact(left, right);
    }

    @Scalar(name = "$add_128", lenient = true)
    static Int128 add(Int128 left, Int128 right, Scales scales) {
        try {
            return scales.checked(left.addExact(right));
        } catch (ArithmeticException e) {
            throw Decimals.outOfRange(left.toDecimal(scales.left).add(right.toDecimal(scales.right)), scales.result)
                    .causedBy(e);
        }
    }

    @Scalar(name = "$subtract_128", lenient = true)
    static Int128 subtract(Int128 left, Int128 right, Scales scales) {
        return add(left, right.negate(), scales);
    }

    @Scalar(name = "$multiply_128", lenient = true)
    static Int128 multiply(Int128 left, Int128 right, Scales scales) {
        try {
            return scales.checked(left.multiplyExact(right));
        } catch (ArithmeticException e) {
            throw Decimals.outOfRange(
                            left.toDecimal(scales.left).multiply(right.toDecimal(scales.right)), scales.result)
                    .causedBy(e);
        }
    }

    // Results at any scale.

    @Scalar(name = "$add_decimals", lenient = true, wide = "$add_wide")
    static long add(long left, long right, Scales scales) {
        return Decimals.rescale(
                Math.addExact(scales.alignLeft(left), scales.alignRight(right)), scales.result.scale() - scales.common);
    }

    @Scalar(name = "$add_wide", lenient = true)
    static BigDecimal add(BigDecimal left, BigDecimal right, Scales scales) {
        return Decimals.fit(left.add(right), scales.result);
    }

    @Scalar(name = "$subtract_decimals", lenient = true, wide = "$subtract_wide")
    static long subtract(long left, long right, Scales scales) {
        return add(left, Math.negateExact(right), scales);
    }

    @Scalar(name = "$subtract_wide", lenient = true)
    static BigDecimal subtract(BigDecimal left, BigDecimal right, Scales scales) {
        return add(left, right.negate(), scales);
    }

    @Scalar(name = "$multiply_decimals", lenient = true, wide = "$multiply_wide")
    static long multiply(long left, long right, Scales scales) {
        return Decimals.rescale(Math.multiplyExact(left, right), scales.result.scale() - scales.left - scales.right);
    }

    @Scalar(name = "$multiply_wide", lenient = true)
    static BigDecimal multiply(BigDecimal left, BigDecimal right, Scales scales) {
        return Decimals.fit(left.multiply(right), scales.result);
    }

    @Scalar(name = "$divide_decimals", lenient = true, nullable = true, wide = "$divide_wide")
    static long divide(long dividend, long divisor, Scales scales) {
        if (divisor == 0) throw ArithmeticErrors.divideByZero();
        int shift = scales.result.scale() - scales.left + scales.right;
        if (shift < 0) return Decimals.divideHalfUp(dividend, Decimals.scaleUp(divisor, -shift));
        return Decimals.divideHalfUp(Decimals.scaleUp(dividend, shift), divisor);
    }

    @Scalar(name = "$divide_wide", lenient = true)
    static BigDecimal divide(BigDecimal dividend, BigDecimal divisor, Scales scales) {
        if (divisor.signum() == 0) throw ArithmeticErrors.divideByZero();
        return Decimals.fit(dividend.divide(divisor, scales.result.scale(), RoundingMode.HALF_UP), scales.result);
    }

    @Scalar(name = "$div_decimals", lenient = true, nullable = true, wide = "$div_wide")
    static long divideWhole(long dividend, long divisor, Scales scales) {
        return IntegerArithmetic.divide(scales.alignLeft(dividend), scales.alignRight(divisor));
    }

    @Scalar(name = "$div_wide", lenient = true)
    static long divideWhole(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) throw ArithmeticErrors.divideByZero();
        return dividend.divide(divisor, 0, RoundingMode.DOWN).longValue();
    }

    @Scalar(name = "$remainder_decimals", lenient = true, nullable = true, wide = "$remainder_wide")
    static long remainder(long dividend, long divisor, Scales scales) {
        return IntegerArithmetic.remainder(scales.alignLeft(dividend), scales.alignRight(divisor));
    }

    @Scalar(name = "$remainder_wide", lenient = true)
    static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) throw ArithmeticErrors.remainderByZero();
        return dividend.remainder(divisor);
    }

    @Scalar(name = "$pmod_decimals", lenient = true, nullable = true)
    static BigDecimal positiveRemainder(BigDecimal dividend, BigDecimal divisor, Scales scales) {
        BigDecimal remainder = remainder(dividend, divisor);
        return Decimals.fit(
                remainder.signum() < 0 && divisor.signum() > 0 ? remainder.add(divisor) : remainder, scales.result);
    }

    @Scalar(name = "$negative_decimal")
    static Int128 negate(Int128 value) {
        return value.negate();
    }

    @Scalar(name = "$abs_decimal")
    static Int128 abs(Int128 value) {
        return value.high() < 0 ? value.negate() : value;
    }
}
