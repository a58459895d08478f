package dev.firesteel.config;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// How a setting's text is read.
///
/// @param expected what a valid value looks like, to complete "must be ..."
/// @param parser throws an unchecked exception for text that is not valid
public record Format<T>(String expected, Function<String, T> parser) {
    private static final Pattern QUANTITY = Pattern.compile("(-?\\d+)\\s*([a-z]*)");

    public static final Format<String> TEXT = new Format<>("text", text -> text);
    public static final Format<Boolean> BOOLEAN =
            new Format<>("true or false", text -> choose(text, "true", "false").equals("true"));
    public static final Format<Integer> INTEGER = new Format<>("a whole number", text -> Integer.valueOf(text.trim()));
    public static final Format<Integer> POSITIVE = INTEGER.where("a whole number above 0", value -> value > 0);
    public static final Format<Double> NUMBER = new Format<>("a number", Double::valueOf);
    public static final Format<Double> FRACTION = NUMBER.where("between 0 and 1", value -> value >= 0 && value <= 1);
    public static final Format<ZoneId> ZONE = new Format<>(
            "a region such as Europe/Paris or an offset such as +02:00",
            text -> ZoneId.of(text.trim().replaceFirst("([+-])(\\d):", "$10$2:"), ZoneId.SHORT_IDS));
    public static final Format<Long> BYTES = size(1);
    /// A size in bytes, where a bare number counts mebibytes.
    public static final Format<Long> MEBIBYTES = size(1 << 20);
    /// A length of time, where a bare number counts seconds.
    public static final Format<Duration> DURATION = new Format<>("a time such as 500ms, 30s or 5min", Format::duration);

    /// One of some words, in any case. The value is the word as it is spelt here.
    public static Format<String> oneOf(String... words) {
        return new Format<>("one of " + String.join(", ", words), text -> choose(text, words));
    }

    public Format<T> where(String narrower, Predicate<T> test) {
        return new Format<>(
                narrower, text -> Optional.of(parser.apply(text)).filter(test).orElseThrow());
    }

    private static String choose(String text, String... words) {
        return Stream.of(words)
                .filter(text.trim()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow();
    }

    private static Format<Long> size(long bareUnit) {
        return new Format<>("a size such as 512m or 4g", text -> {
            Matcher quantity = quantity(text);
            long unit = switch (quantity.group(2)) {
                case "" -> bareUnit;
                case "b" -> 1;
                case "k", "kb" -> 1L << 10;
                case "m", "mb" -> 1L << 20;
                case "g", "gb" -> 1L << 30;
                case "t", "tb" -> 1L << 40;
                case "p", "pb" -> 1L << 50;
                default -> throw new IllegalArgumentException(text);
            };
            return Math.multiplyExact(Long.parseLong(quantity.group(1)), unit);
        });
    }

    private static Duration duration(String text) {
        Matcher quantity = quantity(text);
        long count = Long.parseLong(quantity.group(1));
        return switch (quantity.group(2)) {
            case "us" -> Duration.ofNanos(Math.multiplyExact(count, 1000));
            case "ms" -> Duration.ofMillis(count);
            case "", "s" -> Duration.ofSeconds(count);
            case "m", "min" -> Duration.ofMinutes(count);
            case "h" -> Duration.ofHours(count);
            case "d" -> Duration.ofDays(count);
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static Matcher quantity(String text) {
        Matcher matcher = QUANTITY.matcher(text.trim().toLowerCase(Locale.ROOT));
        if (!matcher.matches()) throw new IllegalArgumentException(text);
        return matcher;
    }
}
