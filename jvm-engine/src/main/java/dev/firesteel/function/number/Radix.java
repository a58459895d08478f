package dev.firesteel.function.number;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Integers as their bits, and as digits in other bases.
final class Radix {
    private static final ErrorClass NO_SUCH_BIT = new ErrorClass(
            "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
            "22023",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "A number of {upper} bits has none at {invalidValue}.");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Radix() {}

    @Binder(name = "bit_count")
    static Expression count(Invocation call) {
        if (!call.arity(1).type(0).isIntegral() && call.type(0) != Atomic.BOOLEAN)
            throw call.wrongType(0, "INTEGRAL or BOOLEAN");
        return call.method("$bit_count", Atomic.INT, call.argument(0));
    }

    @Scalar(name = "$bit_count")
    static int count(long value) {
        return Long.bitCount(value);
    }

    @Binder(name = {"bit_get", "getbit"})
    static Expression bit(Invocation call) {
        Expression value = call.arity(2).type(0).isIntegral() ? call.argument(0) : call.argument(0, Atomic.INT);
        int width =
                8 << List.of(Atomic.BYTE, Atomic.SHORT, Atomic.INT, Atomic.LONG).indexOf(value.type());
        return call.method("$bit_get", Atomic.BYTE, value, call.argument(1, Atomic.INT), Literal.of(width));
    }

    @Scalar(name = "$bit_get", canFail = true)
    static long bit(long value, int position, int width) {
        if (position < 0 || position >= width) throw NO_SUCH_BIT.with("upper", width, "invalidValue", position);
        return (value >> position) & 1;
    }

    @Scalar(name = "bin")
    static String binary(long value) {
        return Long.toBinaryString(value);
    }

    @Binder(name = "hex")
    static Expression hex(Invocation call) {
        if (call.arity(1).type(0).isNumeric()) return call.method("$hex_integer", Atomic.STRING, List.of(Atomic.LONG));
        return call.method(
                "$hex_bytes", Atomic.STRING, List.of(call.type(0) == Atomic.BINARY ? Atomic.BINARY : Atomic.STRING));
    }

    @Scalar(name = "$hex_integer")
    static void hex(long value, Result result) {
        for (int shift = (63 - Long.numberOfLeadingZeros(value | 1)) & ~3; shift >= 0; shift -= 4)
            result.text().write(HEX.toLowHexDigit((int) (value >>> shift)));
    }

    @Scalar(name = "$hex_bytes")
    static void hex(Text value, Result result) {
        for (int at = value.start(); at < value.end(); at++) {
            result.text().write(HEX.toHighHexDigit(value.bytes()[at]));
            result.text().write(HEX.toLowHexDigit(value.bytes()[at]));
        }
    }

    @Binder(name = "unhex")
    static Expression unhex(Invocation call) {
        return call.call("try_to_binary", call.arity(1).argument(0, Atomic.STRING), Literal.of("hex"));
    }

    /// Digits are read up to the first that is none, as an unsigned 64-bit number. A negative `to` asks for a sign.
    @Scalar(name = "conv", canFail = true, nullable = true)
    static @Nullable String convert(String written, int from, int to, Strictness mode) {
        String digits = written.trim();
        if (digits.isEmpty() || from < 2 || from > 36 || Math.abs(to) < 2 || Math.abs(to) > 36) return null;
        boolean negative = digits.startsWith("-");
        int end = negative ? 1 : 0;
        while (end < digits.length() && digits.charAt(end) < 128 && Character.digit(digits.charAt(end), from) >= 0)
            end++;
        long value;
        try {
            value = Long.parseUnsignedLong("0" + digits.substring(negative ? 1 : 0, end), from);
        } catch (NumberFormatException tooLarge) {
            if (mode.ansi) throw ArithmeticErrors.overflow("conv of " + digits);
            value = -1;
        }
        if (to > 0)
            return Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, to)
                    .toUpperCase(Locale.ROOT);
        return (negative || value < 0 ? "-" : "")
                + Long.toUnsignedString(Math.abs(value), -to).toUpperCase(Locale.ROOT);
    }

    static final class Strictness {
        final boolean ansi;

        Strictness(CallSite site) {
            ansi = site.ansi();
        }
    }
}
