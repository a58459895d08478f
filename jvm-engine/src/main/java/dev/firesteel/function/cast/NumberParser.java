package dev.firesteel.function.cast;

import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.type.DecimalType;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/// Reads numbers from bytes as Spark's casts do. Each `read` method says whether the text was a number, and leaves the
/// value in [#integer] or [#floating]. Space around the number is ignored.
public final class NumberParser {
    private long integer;
    private double floating;
    /// How many digits followed the point in what [#readPlain] read.
    private int scale;

    private boolean negative;

    public NumberParser() {}

    public NumberParser(CallSite site) {}

    public long integer() {
        return integer;
    }

    public double floating() {
        return floating;
    }

    public boolean readInteger(byte[] bytes, int from, int to, boolean dropFraction) {
        int at = from;
        int end = to;
        while (at < end && Text.isSpace(bytes[at])) at++;
        while (at < end && Text.isSpace(bytes[end - 1])) end--;
        boolean minus = at < end && bytes[at] == '-';
        if (minus || (at < end && bytes[at] == '+')) at++;
        if (at == end) return false;
        // The sum is kept negative, since that side has one more value.
        long sum = 0;
        for (; at < end && isDigit(bytes[at]); at++) {
            if (sum < Long.MIN_VALUE / 10) return false;
            sum = sum * 10 - (bytes[at] - '0');
            if (sum > 0) return false;
        }
        if (at < end && dropFraction && bytes[at] == '.') {
            at++;
            while (at < end && isDigit(bytes[at])) at++;
        }
        integer = minus ? sum : -sum;
        return at == end && (minus || sum != Long.MIN_VALUE);
    }

    /// Reads a decimal at a scale, rounding half up. False also for a number that needs `BigDecimal`.
    public boolean readUnscaled(byte[] bytes, int from, int to, int targetScale) {
        if (!readPlain(bytes, from, to)) return false;
        int shift = targetScale - scale;
        if (shift > 0
                && (shift > DecimalType.WORD_PRECISION || !Decimals.fits(integer, DecimalType.WORD_PRECISION - shift)))
            return false;
        integer = Decimals.rescale(negative ? -integer : integer, shift);
        return true;
    }

    public boolean readDouble(byte[] bytes, int from, int to) {
        if (!readPlain(bytes, from, to) || integer >= 1L << 53) return readAnyForm(bytes, from, to, false);
        floating = Math.copySign(Decimals.toDouble(integer, scale), negative ? -1 : 1);
        return true;
    }

    public boolean readFloat(byte[] bytes, int from, int to) {
        if (!readPlain(bytes, from, to) || integer >= 1 << 24 || scale > 10) return readAnyForm(bytes, from, to, true);
        floating = Math.copySign((float) integer / (float) Decimals.powerOfTen(scale), negative ? -1 : 1);
        return true;
    }

    /// Reads a sign, at most 18 digits and a point, which is how nearly all numbers are written.
    private boolean readPlain(byte[] bytes, int from, int to) {
        negative = from < to && bytes[from] == '-';
        int first = negative ? from + 1 : from;
        int point = -1;
        long sum = 0;
        for (int at = first; at < to; at++) {
            if (isDigit(bytes[at])) sum = sum * 10 + (bytes[at] - '0');
            else if (bytes[at] == '.' && point < 0) point = at;
            else return false;
        }
        integer = sum;
        scale = point < 0 ? 0 : to - point - 1;
        int digits = to - first - (point < 0 ? 0 : 1);
        return digits > 0 && digits <= DecimalType.WORD_PRECISION;
    }

    private boolean readAnyForm(byte[] bytes, int from, int to, boolean single) {
        String text = new String(bytes, from, to - from, StandardCharsets.ISO_8859_1).trim();
        if (!text.isEmpty() && text.charAt(text.length() - 1) > '9') {
            switch (text.toLowerCase(Locale.ROOT)) {
                case "inf", "+inf", "infinity", "+infinity" -> text = "Infinity";
                case "-inf", "-infinity" -> text = "-Infinity";
                case "nan" -> text = "NaN";
                default -> {}
            }
        }
        // Most text that is no number is told by its first character, which saves an exception.
        if (text.isEmpty() || "+-.0123456789IN".indexOf(text.charAt(0)) < 0) return false;
        try {
            floating = single ? Float.parseFloat(text) : Double.parseDouble(text);
            return true;
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
