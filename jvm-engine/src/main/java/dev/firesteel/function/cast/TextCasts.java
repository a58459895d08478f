package dev.firesteel.function.cast;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Int128;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;

/// Casts between strings and numbers or booleans. Space around the text is ignored.
final class TextCasts {
    private static final List<String> TRUE = List.of("true", "t", "yes", "y", "1");
    private static final List<String> FALSE = List.of("false", "f", "no", "n", "0");
    private static final HexFormat SPACED_HEX = HexFormat.ofDelimiter(" ").withUpperCase();

    private TextCasts() {}

    @Scalar(name = "$string_to_boolean", lenient = true)
    static boolean toBoolean(Text text) {
        int start = text.start();
        int end = text.end();
        text.trimSpace();
        for (int index = 0; index < TRUE.size(); index++) {
            if (text.isWord(TRUE.get(index))) return true;
            if (text.isWord(FALSE.get(index))) return false;
        }
        throw CastErrors.malformed(text.narrow(start, end), Atomic.BOOLEAN);
    }

    /// With ANSI mode off, a fraction is dropped.
    @Scalar(name = "$string_to_integer", lenient = true)
    static long toInteger(Text text, CastSite cast, NumberParser parser) {
        if (parser.readInteger(text.bytes(), text.start(), text.end(), !cast.ansi)
                && cast.width.holds(parser.integer())) {
            return parser.integer();
        }
        throw CastErrors.malformed(text, cast.to);
    }

    @Scalar(name = "$string_to_double", lenient = true)
    static double toDouble(Text text, NumberParser parser) {
        if (parser.readDouble(text.bytes(), text.start(), text.end())) return parser.floating();
        throw CastErrors.malformed(text, Atomic.DOUBLE);
    }

    @Scalar(name = "$string_to_float", lenient = true)
    static float toFloat(Text text, NumberParser parser) {
        if (parser.readFloat(text.bytes(), text.start(), text.end())) return (float) parser.floating();
        throw CastErrors.malformed(text, Atomic.FLOAT);
    }

    @Scalar(name = "$string_to_decimal", lenient = true)
    static Int128 toDecimal(Text text, CastSite cast, NumberParser parser) {
        if (parser.readUnscaled(text.bytes(), text.start(), text.end(), cast.toScale)
                && Decimals.fits(parser.integer(), cast.toPrecision)) {
            return Int128.of(parser.integer());
        }
        BigDecimal value;
        try {
            value = new BigDecimal(text.toString().trim());
        } catch (NumberFormatException e) {
            throw CastErrors.malformed(text, cast.to).causedBy(e);
        }
        long wholeDigits = (long) value.precision() - value.scale();
        if (wholeDigits > DecimalType.MAX_PRECISION) throw CastErrors.tooManyDigits(text);
        return wholeDigits < -DecimalType.MAX_PRECISION
                ? Int128.ZERO
                : Int128.of(cast.fit(value).unscaledValue());
    }

    @Scalar(name = "$boolean_to_string")
    static void toText(boolean value, Result result) {
        NumberText.writeAscii(value ? "true" : "false", result.text());
    }

    @Scalar(name = "$integer_to_string")
    static void toText(long value, Result result) {
        NumberText.writeInteger(value, result.text());
    }

    @Scalar(name = "$double_to_string")
    static void toText(double value, CastSite cast, Result result) {
        NumberText.writeAscii(
                cast.from == Atomic.FLOAT ? Float.toString((float) value) : Double.toString(value), result.text());
    }

    /// With ANSI mode off, a very small number has an exponent.
    @Scalar(name = "$decimal_to_string")
    static void toText(Int128 unscaled, CastSite cast, Result result) {
        if (unscaled.fitsWord() && (cast.ansi || cast.fromScale <= 6)) {
            NumberText.writeDecimal(unscaled.low(), cast.fromScale, result.text());
        } else {
            BigDecimal value = unscaled.toDecimal(cast.fromScale);
            NumberText.writeAscii(cast.ansi ? value.toPlainString() : value.toString(), result.text());
        }
    }

    /// Only `show` gets here: a cast keeps the bytes.
    @Scalar(name = "$binary_to_string")
    static String toText(Text bytes) {
        return "[" + SPACED_HEX.formatHex(bytes.bytes(), bytes.start(), bytes.end()) + "]";
    }
}
