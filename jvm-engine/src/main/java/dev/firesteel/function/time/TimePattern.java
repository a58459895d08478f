package dev.firesteel.function.time;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.function.number.Decimals;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A pattern such as `yyyy-MM-dd HH:mm`. `java.time` defines what it means. Where it has only numbers of a fixed width,
/// as most do, they are read and written straight from and to bytes.
public final class TimePattern {
    private static final ErrorClass RETIRED = new ErrorClass(
            "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION",
            "42K0B",
            Kind.UPGRADE,
            "The pattern '{pattern}' has a letter that is not supported here. Write a date as yyyy-MM-dd and a time as HH:mm:ss, with no % signs. Y, the year of weeks, is never supported.");
    private static final ErrorClass TOO_LONG = new ErrorClass(
            "INVALID_DATETIME_PATTERN.LENGTH",
            "22007",
            Kind.ILLEGAL_ARGUMENT,
            "The pattern '{pattern}' repeats a letter too often.");
    private static final ErrorClass INVALID = new ErrorClass(
            "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
            "22007",
            Kind.RUNTIME,
            "'{pattern}' is not a pattern of dates and times. Put plain text between single quotes.");
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);

    /// The letters of the numbers, in the order of `fields`.
    private static final String NUMBERS = "yMdHmsS";

    private static final int FRACTION = 6;

    private final String pattern;
    private final boolean parses;
    private final List<String> tokens;

    /// For each byte of the text, the field whose digit it is, or the negated byte itself. Empty if it is not so plain.
    private final int[] layout;

    private final int fractionDigits;
    private final int[] fields = new int[NUMBERS.length()];
    private @Nullable DateTimeFormatter general;
    private long value;

    public TimePattern(String pattern, boolean parses) {
        this.pattern = pattern;
        this.parses = parses;
        tokens = TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        IntStream.Builder plain = IntStream.builder();
        boolean isPlain = !tokens.isEmpty();
        Set<Integer> seen = new HashSet<>();
        for (String token : tokens) {
            char letter = token.charAt(0);
            if ("YWwuec".indexOf(letter) >= 0 || (parses && "EFqQ".indexOf(letter) >= 0))
                throw RETIRED.with("pattern", pattern);
            if ("ABnNp".indexOf(letter) >= 0) throw INVALID.with("pattern", pattern);
            if (token.length() > (letter == 'y' ? 6 : "GMLEQq".indexOf(letter) >= 0 ? 4 : Integer.MAX_VALUE))
                throw (letter == 'q' || letter == 'Q' ? TOO_LONG : RETIRED).with("pattern", pattern);
            int field = NUMBERS.indexOf(letter);
            if (field >= 0)
                isPlain &= seen.add(field)
                        && (field == FRACTION ? token.length() <= 6 : token.length() == (field == 0 ? 4 : 2));
            else
                isPlain &= token.equals("'T'")
                        || (letter > 0 && letter < 128 && !Character.isLetter(letter) && "'[]{}#".indexOf(letter) < 0);
            token.replace("'", "").chars().forEach(character -> plain.add(field >= 0 ? field : -character));
        }
        layout = isPlain ? plain.build().toArray() : new int[0];
        fractionDigits =
                (int) Arrays.stream(layout).filter(field -> field == FRACTION).count();
        if (!isPlain) general();
    }

    public String pattern() {
        return pattern;
    }

    /// What [#read] has read.
    public long value() {
        return value;
    }

    public void write(long instant, Zone zone, BytesBuilder out) {
        long local = zone.toLocal(instant);
        Days.Civil date = Days.civil(Math.floorDiv(local, Micros.PER_DAY));
        if (layout.length == 0 || date.year() < 0 || date.year() > 9999) {
            Utf8.write(
                    out,
                    general()
                            .format(Instant.EPOCH
                                    .plus(instant, ChronoUnit.MICROS)
                                    .atZone(zone.id())));
            return;
        }
        long micros = Math.floorMod(local, Micros.PER_DAY);
        int seconds = (int) (micros / Micros.PER_SECOND);
        fields[0] = date.year();
        fields[1] = date.month();
        fields[2] = date.day();
        fields[3] = seconds / 3600;
        fields[4] = seconds / 60 % 60;
        fields[5] = seconds % 60;
        fields[FRACTION] = (int) (micros % Micros.PER_SECOND / Decimals.powerOfTen(6 - fractionDigits));
        int start = out.extend(layout.length);
        byte[] bytes = out.buffer();
        for (int at = layout.length - 1; at >= 0; at--) {
            int field = layout[at];
            bytes[start + at] = (byte) (field < 0 ? -field : '0' + fields[field] % 10);
            if (field >= 0) fields[field] /= 10;
        }
    }

    /// Returns whether the text fits. A zone in the text goes before `zone`.
    public boolean read(byte[] text, int from, int to, Zone zone) {
        if (to - from == layout.length && layout.length > 0 && readPlain(text, from, zone)) return true;
        try {
            TemporalAccessor parsed = general().parse(new String(text, from, to - from, StandardCharsets.UTF_8));
            ZoneId named = parsed.query(TemporalQueries.zone());
            value = ChronoUnit.MICROS.between(
                    Instant.EPOCH,
                    dateOf(parsed)
                            .atTime(timeOf(parsed))
                            .atZone(named == null ? zone.id() : named)
                            .toInstant()
                            .truncatedTo(ChronoUnit.MICROS));
            return true;
        } catch (DateTimeException | ArithmeticException doesNotFit) {
            return false;
        }
    }

    private boolean readPlain(byte[] text, int from, Zone zone) {
        Arrays.fill(fields, 0);
        int present = 0;
        for (int at = 0; at < layout.length; at++) {
            int field = layout[at];
            int digit = text[from + at] - '0';
            if (field < 0 ? text[from + at] != -field : digit < 0 || digit > 9) return false;
            if (field < 0) continue;
            fields[field] = 10 * fields[field] + digit;
            present |= 1 << field;
        }
        int year = (present & 1) == 0 ? 1970 : fields[0];
        int month = (present & 2) == 0 ? 1 : fields[1];
        int day = (present & 4) == 0 ? 1 : fields[2];
        if (!Days.isValid(year, month, day) || fields[3] > 23 || fields[4] > 59 || fields[5] > 59) return false;
        value = zone.toInstant(
                ((Days.of(year, month, day) * 24 + fields[3]) * 60 + fields[4]) * 60 + fields[5],
                fields[FRACTION] * Decimals.powerOfTen(6 - fractionDigits));
        return true;
    }

    /// What the text leaves out is taken from the first of January 1970.
    private static LocalDate dateOf(TemporalAccessor parsed) {
        LocalDate whole = parsed.query(TemporalQueries.localDate());
        if (whole != null) return whole;
        int year = get(parsed, ChronoField.YEAR, 1970);
        if (!parsed.isSupported(ChronoField.DAY_OF_YEAR))
            return LocalDate.of(
                    year, get(parsed, ChronoField.MONTH_OF_YEAR, 1), get(parsed, ChronoField.DAY_OF_MONTH, 1));
        LocalDate date = LocalDate.ofYearDay(year, parsed.get(ChronoField.DAY_OF_YEAR));
        for (ChronoField field : List.of(ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
            if (get(parsed, field, date.get(field)) != date.get(field)) throw new DateTimeException("conflict");
        }
        return date;
    }

    private static LocalTime timeOf(TemporalAccessor parsed) {
        LocalTime whole = parsed.query(TemporalQueries.localTime());
        if (whole != null) return whole;
        int hour = get(
                parsed,
                ChronoField.HOUR_OF_DAY,
                get(parsed, ChronoField.HOUR_OF_AMPM, 0) + 12 * get(parsed, ChronoField.AMPM_OF_DAY, 0));
        return LocalTime.of(
                hour,
                get(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                get(parsed, ChronoField.SECOND_OF_MINUTE, 0),
                get(parsed, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int get(TemporalAccessor parsed, ChronoField field, int otherwise) {
        return parsed.isSupported(field) ? field.checkValidIntValue(parsed.getLong(field)) : otherwise;
    }

    private DateTimeFormatter general() {
        if (general != null) return general;
        boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            for (String token : tokens) {
                if (token.startsWith("S") && parses)
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
                else if (token.equals("F")) builder.appendValue(ChronoField.ALIGNED_DAY_OF_WEEK_IN_MONTH);
                else builder.appendPattern(token.startsWith("y") && !hasEra ? token.replace('y', 'u') : token);
            }
        } catch (IllegalArgumentException | IllegalStateException invalid) {
            throw INVALID.with("pattern", pattern);
        }
        general = builder.toFormatter(Locale.US)
                .withChronology(java.time.chrono.IsoChronology.INSTANCE)
                .withResolverStyle(ResolverStyle.STRICT);
        return general;
    }
}
