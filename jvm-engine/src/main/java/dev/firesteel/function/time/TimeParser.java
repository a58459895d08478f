package dev.firesteel.function.time;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Text;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;

/// Reads dates and timestamps from bytes as Spark's casts do. Each `read` method says whether the text was valid, and
/// leaves the result in [#value].
///
/// A date is `[+-]yyyy[-m[-d]]`. A time, after a space or `T`, is `h[:m[:s[.fraction][zone]]]`; alone, it is today's.
public final class TimeParser {
    private final Zone defaultZone;
    private byte[] bytes = {};
    private int at;
    private int end;
    private long days;
    private long value;
    private int secondOfDay;
    private int micros;
    private boolean hasZone;
    private byte[] zoneName = {};
    private Zone namedZone;

    public TimeParser(CallSite site) {
        this(site.zone());
    }

    public TimeParser(ZoneId zone) {
        defaultZone = new Zone(zone);
        namedZone = defaultZone;
    }

    public long value() {
        return value;
    }

    /// Whether the last timestamp named its zone.
    public boolean hasZone() {
        return hasZone;
    }

    /// Whatever follows a whole date and a space or `T` is ignored.
    public boolean readDate(byte[] text, int from, int to) {
        begin(text, from, to);
        if (!date(7)) return false;
        value = days;
        return days == (int) days && (at == end || skip(' ') || skip('T'));
    }

    /// Reads an instant or, with `local`, a TIMESTAMP_NTZ, for which a zone is ignored.
    public boolean readTimestamp(byte[] text, int from, int to, boolean local) {
        begin(text, from, to);
        boolean timeOnly =
                (at == from && skip('T')) || (end - at > 2 && (bytes[at + 1] == ':' || bytes[at + 2] == ':'));
        secondOfDay = 0;
        micros = 0;
        hasZone = false;
        if (timeOnly ? local || !time() : !date(6) || (at < end && !((skip(' ') || skip('T')) && time()))) return false;
        Zone zone = hasZone ? namedZone : defaultZone;
        long seconds = (timeOnly ? LocalDate.now(zone.id()).toEpochDay() : days) * 86_400 + secondOfDay;
        try {
            value = local ? Micros.of(seconds, Micros.PER_SECOND, micros) : zone.toInstant(seconds, micros);
            return true;
        } catch (ArithmeticException outOfRange) {
            return false;
        }
    }

    private void begin(byte[] text, int from, int to) {
        bytes = text;
        at = from;
        end = to;
        while (at < end && Text.isSpace(bytes[at])) at++;
        while (at < end && Text.isSpace(bytes[end - 1])) end--;
    }

    private boolean date(int yearDigits) {
        int sign = skip('-') ? -1 : 1;
        if (sign > 0) skip('+');
        int year = number(4, yearDigits);
        int month = nextField('-', 1);
        int day = nextField('-', 1);
        if (year < 0 || !Days.isValid((long) sign * year, month, day)) return false;
        days = Days.of((long) sign * year, month, day);
        return true;
    }

    private boolean time() {
        int hour = number(1, 2);
        int minute = nextField(':', 0);
        int second = nextField(':', 0);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return false;
        secondOfDay = hour * 3600 + minute * 60 + second;
        if (skip('.')) {
            for (int weight = 100_000; at < end && isDigit(); weight /= 10) micros += (bytes[at++] - '0') * weight;
        }
        return at == end || zone();
    }

    private boolean zone() {
        hasZone = true;
        if (Arrays.equals(bytes, at, end, zoneName, 0, zoneName.length)) return true;
        try {
            namedZone = Zone.named(new String(bytes, at, end - at, StandardCharsets.UTF_8).trim());
            zoneName = Arrays.copyOfRange(bytes, at, end);
            return true;
        } catch (QueryException unknown) {
            return false;
        }
    }

    /// A separator and one or two digits; `absent` at the end of the text, and -1 for anything else.
    private int nextField(char separator, int absent) {
        return at == end ? absent : skip(separator) ? number(1, 2) : -1;
    }

    /// -1 if there are too few or too many digits.
    private int number(int least, int most) {
        int start = at;
        int number = 0;
        while (at < end && isDigit()) number = number * 10 + bytes[at++] - '0';
        return at - start < least || at - start > most ? -1 : number;
    }

    private boolean isDigit() {
        return bytes[at] >= '0' && bytes[at] <= '9';
    }

    private boolean skip(char expected) {
        boolean found = at < end && bytes[at] == expected;
        if (found) at++;
        return found;
    }
}
