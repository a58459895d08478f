package dev.firesteel.function.cast;

import dev.firesteel.function.number.Decimals;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.BytesBuilder;

/// Writes numbers as digits, straight into the row that a builder is writing.
public final class NumberText {
    private NumberText() {}

    public static void writeInteger(long value, BytesBuilder out) {
        if (value < 0) out.write('-');
        writeDigits(value, 1, out);
    }

    /// Without an exponent.
    public static void writeDecimal(long unscaled, int scale, BytesBuilder out) {
        if (unscaled < 0) out.write('-');
        writeDigits(unscaled, scale + 1, out);
        if (scale == 0) return;
        int point = out.extend(1) - scale;
        System.arraycopy(out.buffer(), point, out.buffer(), point + 1, scale);
        out.buffer()[point] = '.';
    }

    /// Writes no sign, and leading zeros up to `width` digits.
    public static void writeDigits(long value, int width, BytesBuilder out) {
        long rest = value > 0 ? -value : value;
        int digits = width;
        while (digits <= DecimalType.WORD_PRECISION && rest <= -Decimals.powerOfTen(digits)) digits++;
        int start = out.extend(digits);
        byte[] bytes = out.buffer();
        for (int at = start + digits - 1; at >= start; at--) {
            long quotient = rest / 10;
            bytes[at] = (byte) ('0' + (quotient * 10 - rest));
            rest = quotient;
        }
    }

    public static void writeAscii(String text, BytesBuilder out) {
        int start = out.extend(text.length());
        byte[] bytes = out.buffer();
        for (int at = 0; at < text.length(); at++) bytes[start + at] = (byte) text.charAt(at);
    }
}
