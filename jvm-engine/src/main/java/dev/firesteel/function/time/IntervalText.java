package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_DAY;
import static dev.firesteel.function.time.Micros.PER_HOUR;
import static dev.firesteel.function.time.Micros.PER_MINUTE;
import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.function.cast.NumberText;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.number.Width;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.BytesBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/// The text of one type of interval, such as `INTERVAL '1 02:03' DAY TO MINUTE`. The quoted part alone is read too.
public final class IntervalText {
    private static final String EXPECTED = "'{input}' is not an {typeName}, which is written like {supportedFormat}.";
    private static final ErrorClass NOT_MONTHS =
            new ErrorClass("INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING", "22006", Kind.ILLEGAL_ARGUMENT, EXPECTED);
    private static final ErrorClass NOT_MICROS = new ErrorClass(
            "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING_WITH_NOTICE", "22006", Kind.ILLEGAL_ARGUMENT, EXPECTED);
    private static final ErrorClass OUT_OF_RANGE = new ErrorClass(
            "INVALID_INTERVAL_FORMAT.INTERVAL_PARSING",
            "22006",
            Kind.ILLEGAL_ARGUMENT,
            "A field of '{input}' is out of range for {interval}.");

    private final DataType type;
    /// For each field, the months or microseconds in one of it.
    private final long[] units;
    /// What follows the closing quote.
    private final String fields;

    private final Pattern syntax;

    public IntervalText(CallSite site) {
        this(site.resultType().isAnsiInterval() ? site.resultType() : site.argumentType(0));
    }

    public IntervalText(DataType type) {
        this.type = type;
        units = unitsOf(type);
        fields = type.sql().substring("INTERVAL".length());
        StringBuilder body = new StringBuilder("([+-]?)(\\d+)");
        for (int field = 1; field < units.length; field++)
            body.append(separatorBefore(field)).append(type instanceof DayTimeType ? "(\\d{1,2})" : "(\\d+)");
        body.append(lastUnit(type) == PER_SECOND ? "(\\.\\d{1,9})?" : "");
        syntax = Pattern.compile(
                "(INTERVAL\\s+([+-]?)')?" + body + "('" + fields.replace(" ", "\\s+") + ")?", Pattern.CASE_INSENSITIVE);
    }

    private static long[] unitsOf(DataType type) {
        if (type instanceof DayTimeType(var start, var end))
            return EnumSet.range(start, end).stream().mapToLong(Micros::per).toArray();
        YearMonthType months = (YearMonthType) type;
        return EnumSet.range(months.start(), months.end()).stream()
                .mapToLong(field -> field == YearMonthType.Field.YEAR ? 12 : 1)
                .toArray();
    }

    /// The months or microseconds in one of a type's last field.
    public static long lastUnit(DataType type) {
        long[] units = unitsOf(type);
        return units[units.length - 1];
    }

    private char separatorBefore(int field) {
        return type instanceof YearMonthType ? '-' : units[field] == PER_HOUR ? ' ' : ':';
    }

    public void write(long value, BytesBuilder out) {
        NumberText.writeAscii(value < 0 ? "INTERVAL '-" : "INTERVAL '", out);
        long rest = value;
        for (int field = 0; field < units.length; field++) {
            if (field > 0) out.write(separatorBefore(field));
            NumberText.writeDigits(
                    rest / units[field], type instanceof YearMonthType || units[field] == PER_DAY ? 1 : 2, out);
            rest %= units[field];
        }
        if (units[units.length - 1] == PER_SECOND) TimeText.writeFraction(Math.abs(rest), out);
        out.write('\'');
        NumberText.writeAscii(fields, out);
    }

    public long read(String text) {
        Matcher match = syntax.matcher(text.trim());
        if (!match.matches() || (match.group(1) == null) != (match.group(match.groupCount()) == null)) {
            BytesBuilder example = new BytesBuilder(1);
            write(LongStream.of(units).sum(), example);
            example.endRow();
            throw (type instanceof YearMonthType ? NOT_MONTHS : NOT_MICROS)
                    .with(
                            "input",
                            text,
                            "typeName",
                            type.sql(),
                            "supportedFormat",
                            example.build().getString(0));
        }
        BigDecimal total = BigDecimal.ZERO;
        boolean inRange = true;
        for (int field = 0; field < units.length; field++) {
            String fraction = units[field] == PER_SECOND ? Objects.requireNonNullElse(match.group(5 + field), "") : "";
            BigDecimal part =
                    new BigDecimal(match.group(4 + field) + fraction).multiply(BigDecimal.valueOf(units[field]));
            inRange &= field == 0 || part.compareTo(BigDecimal.valueOf(units[field - 1])) < 0;
            total = total.add(part);
        }
        BigInteger value =
                ("-".equals(match.group(2)) != match.group(3).equals("-") ? total.negate() : total).toBigInteger();
        if (!inRange || value.bitLength() >= Width.bitsOf(type))
            throw OUT_OF_RANGE.with("input", text, "interval", type.sql());
        return value.longValue();
    }

    /// A calendar interval, such as `1 years 2 days 0.5 seconds`.
    public static String of(CalendarInterval interval) {
        long micros = interval.micros();
        long[] counts = {
            interval.months() / 12,
            interval.months() % 12,
            interval.days(),
            micros / PER_HOUR,
            micros % PER_HOUR / PER_MINUTE
        };
        String[] names = {"years", "months", "days", "hours", "minutes"};
        StringJoiner text = new StringJoiner(" ");
        for (int field = 0; field < counts.length; field++) {
            if (counts[field] != 0) text.add(counts[field] + " " + names[field]);
        }
        if (micros % PER_MINUTE != 0 || text.length() == 0) {
            text.add(BigDecimal.valueOf(micros % PER_MINUTE, 6)
                            .stripTrailingZeros()
                            .toPlainString() + " seconds");
        }
        return text.toString();
    }
}
