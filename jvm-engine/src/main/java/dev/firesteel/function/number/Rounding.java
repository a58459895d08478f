package dev.firesteel.function.number;

import static dev.firesteel.type.Atomic.DOUBLE;
import static dev.firesteel.type.Atomic.FLOAT;
import static dev.firesteel.type.Atomic.INT;
import static dev.firesteel.type.Atomic.LONG;
import static dev.firesteel.type.Atomic.NULL;
import static dev.firesteel.type.Atomic.STRING;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// `round`, `bround`, `ceil` and `floor`.
final class Rounding {
    /// No number has a digit further than this from the point.
    private static final int FARTHEST = 1100;

    private Rounding() {}

    @Binder(name = {"round", "bround"})
    static Expression round(Invocation call) {
        Invocation full = call.withDefaults(1, Literal.of(0));
        return toScale(full, Arithmetic.number(full, 0));
    }

    @Binder(name = {"ceil", "ceiling", "floor"})
    static Expression toWhole(Invocation call) {
        Expression value = Arithmetic.number(call.arity(1, 2), 0);
        DataType type = value.type();
        if (call.size() == 2) {
            if (call.type(1) != INT) throw call.wrongType(1, "INT");
            DecimalType exact = call.type(0) == STRING || call.type(0) == NULL
                    ? new DecimalType(38, 18)
                    : type == DOUBLE
                            ? new DecimalType(30, 15)
                            : type == FLOAT ? new DecimalType(14, 7) : Coercion.asDecimal(type);
            return toScale(call, call.argument(0, exact));
        }
        if (type instanceof DecimalType decimal)
            return decimal.scale() == 0 ? value : toScale(call.withArguments(value, Literal.of(0)), value);
        if (type == LONG) return value;
        return call.method(call.name().equals("floor") ? "$floor" : "$ceil", LONG, call.argument(0, DOUBLE));
    }

    private static Expression toScale(Invocation call, Expression value) {
        Literal places = call.constant(1, INT);
        int scale = places.value() instanceof Long given ? Math.clamp(given, -FARTHEST, FARTHEST) : 0;
        Literal bounded = places.value() == null ? places : Literal.of(scale);
        if (!(value.type() instanceof DecimalType decimal)) {
            return call.method(
                    value.type().isFloating() ? "$round_double" : "$round_integer", value.type(), value, bounded);
        }
        int whole = decimal.precision() - decimal.scale() + 1;
        int kept = Math.clamp(scale, 0, decimal.scale());
        return call.method(
                "$round_decimal", DecimalType.bounded(Math.max(whole + kept, 1 - scale), kept), value, bounded);
    }

    /// The direction that a call's name asks for, and the type that it rounds.
    static final class Direction {
        final RoundingMode mode;
        final DataType type;
        final int scale;
        final boolean ansi;

        Direction(CallSite site) {
            mode = switch (site.call().name()) {
                case "round" -> RoundingMode.HALF_UP;
                case "bround" -> RoundingMode.HALF_EVEN;
                case "floor" -> RoundingMode.FLOOR;
                default -> RoundingMode.CEILING;
            };
            type = site.resultType();
            scale = site.scale(0);
            ansi = site.ansi();
        }

        long divide(long dividend, long divisor) {
            if (mode == RoundingMode.FLOOR) return Math.floorDiv(dividend, divisor);
            if (mode == RoundingMode.CEILING) return Math.ceilDiv(dividend, divisor);
            long nearest = Decimals.divideHalfUp(dividend, divisor);
            boolean oddTie =
                    mode == RoundingMode.HALF_EVEN && (nearest & 1) == 1 && Math.abs(dividend % divisor) * 2 == divisor;
            return oddTie ? nearest - Long.signum(nearest) : nearest;
        }
    }

    @Scalar(name = "$floor", nullable = true)
    static long floor(double value) {
        return (long) Math.floor(value);
    }

    @Scalar(name = "$ceil", nullable = true)
    static long ceil(double value) {
        return (long) Math.ceil(value);
    }

    /// Rounds the digits that the number prints as, not its exact value.
    @Scalar(name = "$round_double", nullable = true)
    static double round(double value, int places, Direction direction) {
        double scaled = Decimals.roundScaled(value, places);
        double rounded = !Double.isNaN(scaled)
                ? Decimals.toDouble((long) scaled, places)
                : Double.isFinite(value)
                        ? BigDecimal.valueOf(value)
                                .setScale(places, direction.mode)
                                .doubleValue()
                        : value;
        return direction.type == FLOAT ? (float) rounded : rounded;
    }

    @Scalar(name = "$round_integer", canFail = true, nullable = true)
    static long round(long value, int places, Direction direction, Width width) {
        if (places >= 0) return value;
        if (-places < DecimalType.WORD_PRECISION && Decimals.fits(value, DecimalType.WORD_PRECISION)) {
            long rounded = direction.divide(value, Decimals.powerOfTen(-places)) * Decimals.powerOfTen(-places);
            if (width.holds(rounded)) return rounded;
        }
        BigInteger rounded =
                BigDecimal.valueOf(value).setScale(places, direction.mode).toBigInteger();
        if (direction.ansi && rounded.bitLength() >= width.bits()) throw ArithmeticErrors.overflow("rounding " + value);
        return width.wrap(rounded.longValue());
    }

    @Scalar(name = "$round_decimal", canFail = true, nullable = true, wide = "$round_wide")
    static long round(long unscaled, int places, Direction direction) {
        if (places >= direction.scale) return unscaled;
        return Decimals.scaleUp(
                direction.divide(unscaled, Decimals.powerOfTen(direction.scale - places)), Math.max(-places, 0));
    }

    @Scalar(name = "$round_wide", canFail = true)
    static BigDecimal round(BigDecimal value, int places, Direction direction) {
        return Decimals.fit(value.setScale(places, direction.mode), (DecimalType) direction.type);
    }
}
