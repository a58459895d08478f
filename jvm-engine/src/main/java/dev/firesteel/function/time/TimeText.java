package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.function.cast.NumberText;
import dev.firesteel.vector.BytesBuilder;

/// Writes dates and timestamps as Spark's casts do, into the row that a builder is writing.
public final class TimeText {
    private TimeText() {}

    public static void writeDate(long days, BytesBuilder out) {
        Days.Civil date = Days.civil(days);
        if (date.year() < 0 || date.year() > 9999) out.write(date.year() < 0 ? '-' : '+');
        NumberText.writeDigits(date.year(), 4, out);
        writePair('-', date.month(), out);
        writePair('-', date.day(), out);
    }

    public static void writeTimestamp(long instant, Zone zone, BytesBuilder out) {
        long seconds = zone.localSeconds(instant);
        int secondOfDay = Math.floorMod(seconds, 86_400);
        writeDate(Math.floorDiv(seconds, 86_400), out);
        writePair(' ', secondOfDay / 3600, out);
        writePair(':', secondOfDay / 60 % 60, out);
        writePair(':', secondOfDay % 60, out);
        writeFraction(Math.floorMod(instant, PER_SECOND), out);
    }

    /// Writes a point and the microseconds without trailing zeros, or nothing for 0.
    static void writeFraction(long micros, BytesBuilder out) {
        if (micros == 0) return;
        long digits = micros;
        int width = 6;
        for (; digits % 10 == 0; digits /= 10) width--;
        out.write('.');
        NumberText.writeDigits(digits, width, out);
    }

    private static void writePair(char separator, int number, BytesBuilder out) {
        int at = out.extend(3);
        byte[] bytes = out.buffer();
        bytes[at] = (byte) separator;
        bytes[at + 1] = (byte) ('0' + number / 10);
        bytes[at + 2] = (byte) ('0' + number % 10);
    }
}
