package dev.firesteel.function.format;

import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.Int128;

/// Writes everyday numbers with a fixed count of decimals, many times faster than the JDK's general formatters.
final class FixedPoint {
    /// What [#round] gives where only a general formatter can be trusted.
    static final long UNSURE = -1;

    private static final int MOST_DECIMALS = 12;
    /// Below this, the product of a double and a power of ten is off by less than [#NEAR_A_TIE].
    private static final double LARGEST = 1e12;
    private static final double NEAR_A_TIE = 1e-3;

    private FixedPoint() {}

    /// The magnitude as a count of units of its last decimal, provided that every way of rounding to the nearest
    /// agrees.
    static long round(double value, int decimals) {
        if (decimals > MOST_DECIMALS) return UNSURE;
        double scaled = Math.abs(value) * Int128.powerOfTen(decimals).low();
        double rounded = Math.rint(scaled);
        return scaled < LARGEST && Math.abs(scaled - rounded) < 0.5 - NEAR_A_TIE ? (long) rounded : UNSURE;
    }

    /// @param units not negative
    /// @param grouped whether commas part the thousands
    static void write(boolean negative, long units, int decimals, boolean grouped, BytesBuilder out) {
        if (negative) out.write('-');
        int digits = 1;
        for (long rest = units / 10; rest > 0; rest /= 10) digits++;
        int whole = Math.max(digits - decimals, 1);
        int length = whole + (grouped ? (whole - 1) / 3 : 0) + (decimals > 0 ? decimals + 1 : 0);
        int at = out.extend(length) + length;
        byte[] text = out.buffer();
        long rest = units;
        for (int power = -decimals; power < whole; power++, rest /= 10) {
            if (power == 0 && decimals > 0) text[--at] = '.';
            if (power > 0 && grouped && power % 3 == 0) text[--at] = ',';
            text[--at] = (byte) ('0' + rest % 10);
        }
    }
}
