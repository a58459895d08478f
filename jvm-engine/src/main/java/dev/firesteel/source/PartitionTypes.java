package dev.firesteel.source;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Options;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The types of the values in the names of folders.
public final class PartitionTypes {
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,38}");
    private static final Pattern FRACTION =
            Pattern.compile("[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?|Infinity)|NaN");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?");

    private PartitionTypes() {}

    /// The narrowest type that holds all the values without loss.
    static DataType infer(List<@Nullable String> texts, Options options) {
        List<String> present =
                texts.stream().filter(Objects::nonNull).distinct().toList();
        if (present.isEmpty() || !options.settings().get(Keys.INFER_PARTITION_TYPES)) return Atomic.STRING;
        if (all(present, WHOLE)) {
            List<BigInteger> numbers = present.stream().map(BigInteger::new).toList();
            int bits = numbers.stream().mapToInt(BigInteger::bitLength).max().orElseThrow();
            int digits = numbers.stream()
                    .mapToInt(number -> number.abs().toString().length())
                    .max()
                    .orElseThrow();
            return bits < Integer.SIZE
                    ? Atomic.INT
                    : bits < Long.SIZE ? Atomic.LONG : new DecimalType(Math.max(20, digits), 0);
        }
        if (all(present, FRACTION)) {
            boolean losesDigits = present.stream()
                    .anyMatch(
                            text -> WHOLE.matcher(text).matches() && new BigInteger(text).bitLength() >= Integer.SIZE);
            return losesDigits ? Atomic.STRING : Atomic.DOUBLE;
        }
        DataType time = all(present, DATE) ? Atomic.DATE : all(present, TIMESTAMP) ? Atomic.TIMESTAMP : Atomic.STRING;
        Vector parsed = parse(new ArrayList<>(present), time, options);
        return IntStream.range(0, present.size()).anyMatch(parsed::isNull) ? Atomic.STRING : time;
    }

    /// The values as a type, with null for those that it cannot hold.
    public static Vector parse(List<@Nullable String> texts, DataType type, Options options) {
        Attribute text = Attribute.fresh("text", Atomic.STRING, true);
        Batch input = new Batch(new Vector[] {Values.vector(Atomic.STRING, texts)}, texts.size());
        return Evaluator.of(Casts.tryCast(text, type, options.zoned()), List.of(text), 0)
                .evaluate(input);
    }

    private static boolean all(List<String> texts, Pattern pattern) {
        return texts.stream().allMatch(pattern.asMatchPredicate());
    }
}
