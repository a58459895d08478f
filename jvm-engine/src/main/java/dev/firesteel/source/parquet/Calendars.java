package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/// Old dates and times, for files that count them in the hybrid calendar: Julian before October 1582, and without
/// local mean times before 1900. Spark 2 and Hive wrote such files. A value keeps the date and time that it showed
/// there.
record Calendars(Mode dateMode, Mode int96Mode, ZoneId zone) {
    static final String SPARK_VERSION = "org.apache.spark.version";

    private static final long FIRST_GREGORIAN_DAY = -141_427;
    private static final long FIRST_MICRO_OF_1900 = -2_208_988_800_000_000L;

    enum Mode {
        /// The file uses the proleptic Gregorian calendar, as we do.
        CORRECTED,
        LEGACY,
        /// Nobody knows, so a value on which the calendars differ is an error.
        EXCEPTION
    }

    /// What a footer says of its calendars. Where it is silent, `this` stands.
    Calendars of(Footer footer) {
        String version = footer.note(SPARK_VERSION);
        if (version == null) return this;
        boolean dates = version.compareTo("3.0.0") < 0 || footer.note("org.apache.spark.legacyDateTime") != null;
        boolean int96 = version.compareTo("3.1.0") < 0 || footer.note("org.apache.spark.legacyINT96") != null;
        String writersZone = footer.note("org.apache.spark.timeZone");
        return new Calendars(
                dates ? Mode.LEGACY : Mode.CORRECTED,
                int96 ? Mode.LEGACY : Mode.CORRECTED,
                writersZone == null ? zone : ZoneId.of(writersZone, ZoneId.SHORT_IDS));
    }

    Conversion dates() {
        if (dateMode == Mode.CORRECTED) return Conversion.NONE;
        return Conversion.ofWords(day -> day >= FIRST_GREGORIAN_DAY
                ? day
                : shown(day * 86_400_000, ZoneOffset.UTC, dateMode)
                        .toLocalDate()
                        .toEpochDay());
    }

    Conversion timestamps() {
        return instants(dateMode);
    }

    Conversion int96() {
        return instants(int96Mode);
    }

    private Conversion instants(Mode mode) {
        if (mode == Mode.CORRECTED) return Conversion.NONE;
        return Conversion.ofWords(micros -> {
            if (micros >= FIRST_MICRO_OF_1900) return micros;
            LocalDateTime second = shown(Math.floorDiv(micros, 1000), zone, mode);
            return second.atZone(zone).toEpochSecond() * 1_000_000 + Math.floorMod(micros, 1_000_000);
        });
    }

    /// What a clock in the hybrid calendar shows at an instant, to the second.
    private static LocalDateTime shown(long millis, ZoneId zone, Mode mode) {
        if (mode == Mode.EXCEPTION) {
            throw new MalformedFileException("it has dates so old that their calendar matters. "
                    + "Set the options datetimeRebaseMode and int96RebaseMode to LEGACY or CORRECTED");
        }
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(zone));
        hybrid.setTimeInMillis(millis);
        int year = hybrid.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - hybrid.get(Calendar.YEAR)
                : hybrid.get(Calendar.YEAR);
        // Counting days from the first turns a leap day that only the Julian calendar has into the first of March.
        return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1)
                .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1)
                .atTime(hybrid.get(Calendar.HOUR_OF_DAY), hybrid.get(Calendar.MINUTE), hybrid.get(Calendar.SECOND));
    }
}
