package dev.firesteel.type;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A length of time in three measures that do not convert into each other: the value of [Atomic#CALENDAR_INTERVAL].
public record CalendarInterval(int months, int days, long micros) {
    private static final ErrorClass INVALID = new ErrorClass(
            "INVALID_INTERVAL_FORMAT", "22006", Kind.ILLEGAL_ARGUMENT, "'{input}' is not an interval: {problem}.");
    private static final Pattern PREFIX = Pattern.compile("\\s*(interval\\s)?");
    private static final Pattern PART =
            Pattern.compile("\\s*([-+]?)\\s*(\\d+\\.?\\d*|\\.\\d+)\\s+([a-z]+?)s?(?:\\s+|$)");

    public enum Unit {
        YEAR,
        MONTH,
        WEEK,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECOND,
        MICROSECOND
    }

    /// Reads text such as `1 day -2.5 seconds`, which may begin with `interval`.
    public static CalendarInterval parse(String text) {
        return parse(text, _ -> {});
    }

    /// @param units is told each unit that the text names
    public static CalendarInterval parse(String text, Consumer<Unit> units) {
        String lowerCase = text.toLowerCase(Locale.ROOT).replaceAll("\\p{Cntrl}", " ");
        Matcher part = PREFIX.matcher(lowerCase);
        int at = part.lookingAt() ? part.end() : 0;
        part.usePattern(PART);
        CalendarInterval sum = new CalendarInterval(0, 0, 0);
        do {
            if (!part.region(at, lowerCase.length()).lookingAt()) throw invalid(text, "write pairs such as 3 days");
            Unit unit = unit(part.group(3), text);
            units.accept(unit);
            if (part.group(2).contains(".") && unit != Unit.SECOND)
                throw invalid(text, "only seconds can have a fraction");
            BigDecimal amount = new BigDecimal(part.group(1) + part.group(2));
            if (amount.scale() > 9) throw invalid(text, "seconds have at most 9 decimals");
            try {
                sum = sum.plus(amount, unit);
            } catch (ArithmeticException _) {
                throw invalid(text, "it is too long");
            }
            at = part.end();
        } while (at < lowerCase.length());
        return sum;
    }

    private static Unit unit(String name, String text) {
        return Stream.of(Unit.values())
                .filter(unit -> unit.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid(text, name + " is not a unit"));
    }

    private CalendarInterval plus(BigDecimal amount, Unit unit) {
        return switch (unit) {
            case YEAR -> plus(amount.multiply(BigDecimal.valueOf(12)), Unit.MONTH);
            case MONTH -> new CalendarInterval(Math.addExact(months, amount.intValueExact()), days, micros);
            case WEEK -> plus(amount.multiply(BigDecimal.valueOf(7)), Unit.DAY);
            case DAY -> new CalendarInterval(months, Math.addExact(days, amount.intValueExact()), micros);
            case HOUR -> plus(amount.multiply(BigDecimal.valueOf(60)), Unit.MINUTE);
            case MINUTE -> plus(amount.multiply(BigDecimal.valueOf(60)), Unit.SECOND);
            case SECOND -> plus(amount.movePointRight(3), Unit.MILLISECOND);
            case MILLISECOND -> plus(amount.movePointRight(3), Unit.MICROSECOND);
            case MICROSECOND ->
                new CalendarInterval(
                        months,
                        days,
                        Math.addExact(micros, amount.toBigInteger().longValueExact()));
        };
    }

    private static QueryException invalid(String text, String problem) {
        return INVALID.with("input", text, "problem", problem);
    }
}
