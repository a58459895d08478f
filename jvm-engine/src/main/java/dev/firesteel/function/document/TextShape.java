package dev.firesteel.function.document;

import dev.firesteel.config.Options;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.cast.NumberParser;
import dev.firesteel.function.time.TimeParser;
import dev.firesteel.function.time.TimePattern;
import dev.firesteel.function.time.Zone;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.BytesVector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Finds the types of values that are bare text.
public final class TextShape {
    private static final int DATE_LENGTH = "2030-01-31".length();

    private final NumberParser numbers = new NumberParser();
    private final TimeParser times;
    private final Zone zone;
    private final Map<DataType, TimePattern> patterns = new LinkedHashMap<>();
    private final Set<String> notFinite;
    private final boolean prefersDate;

    public TextShape(Options options) {
        zone = new Zone(options.zone());
        times = new TimeParser(options.zone());
        prefersDate = options.flag("preferDate", true);
        notFinite = Set.copyOf(List.of(
                options.text("nanValue", "NaN"),
                options.text("positiveInf", "Inf"),
                options.text("negativeInf", "-Inf"),
                "Infinity",
                "-Infinity"));
        for (DataType type : List.of(Atomic.DATE, Atomic.TIMESTAMP_NTZ, Atomic.TIMESTAMP)) {
            if (new Cells(options, false).pattern(type) instanceof String pattern)
                patterns.put(type, new TimePattern(pattern, true));
        }
    }

    /// The narrowest type that holds `known` and these values.
    public DataType widen(DataType known, BytesVector values) {
        byte[] bytes = values.bytes();
        for (int row = 0; row < values.size() && known != Atomic.STRING; row++) {
            int from = values.starts()[row];
            int to = values.ends()[row];
            if (values.isNull(row) || (known == Atomic.DOUBLE && isReal(bytes, from, to))) continue;
            DataType likely = known.isDateTime() && patterns.isEmpty() ? timeOf(bytes, from, to) : Atomic.STRING;
            known = wider(known, likely == Atomic.STRING ? typeOf(bytes, from, to) : likely);
        }
        return known;
    }

    public static DataType wider(DataType first, DataType second) {
        if (first == second || second == Atomic.NULL) return first;
        if (first == Atomic.NULL) return second;
        if (first.isDateTime() && second.isDateTime()) return Atomic.TIMESTAMP;
        if (!first.isNumeric() || !second.isNumeric()) return Atomic.STRING;
        if (first.isIntegral() && second.isIntegral()) return Atomic.LONG;
        if (first.isFloating() || second.isFloating()) return Atomic.DOUBLE;
        DecimalType left = Coercion.asDecimal(first);
        DecimalType right = Coercion.asDecimal(second);
        int scale = Math.max(left.scale(), right.scale());
        int precision = scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        return precision > DecimalType.MAX_PRECISION ? Atomic.DOUBLE : new DecimalType(precision, scale);
    }

    /// The type of a number that is to keep all its digits, if one can.
    static DataType exact(String digits) {
        if (digits.length() > 2 * DecimalType.MAX_PRECISION) return Atomic.DOUBLE;
        BigDecimal number = new BigDecimal(digits);
        if (digits.chars().noneMatch(character -> character == '.' || Character.isLetter(character))
                && number.toBigInteger().bitLength() < Long.SIZE) return Atomic.LONG;
        int precision = Math.max(number.precision(), number.scale());
        return precision > DecimalType.MAX_PRECISION || number.scale() < 0
                ? Atomic.DOUBLE
                : new DecimalType(precision, number.scale());
    }

    DataType typeOf(byte[] bytes, int from, int to) {
        if (from == to) return Atomic.STRING;
        if (isBlank(bytes[from]) || isBlank(bytes[to - 1])) return typeOfPadded(bytes, from, to);
        if (numbers.readInteger(bytes, from, to, false))
            return numbers.integer() == (int) numbers.integer() ? Atomic.INT : Atomic.LONG;
        if (isReal(bytes, from, to)) {
            String digits = to - from > DecimalType.WORD_PRECISION
                    ? new String(bytes, from, to - from, StandardCharsets.ISO_8859_1)
                    : ".";
            return digits.chars().allMatch(character -> Character.isDigit(character) || character == '-')
                    ? exact(digits)
                    : Atomic.DOUBLE;
        }
        for (Map.Entry<DataType, TimePattern> each : patterns.entrySet()) {
            if (each.getValue().read(bytes, from, to, zone)) return each.getKey();
        }
        if (timeOf(bytes, from, to) instanceof DataType time && time != Atomic.STRING)
            return patterns.containsKey(time) ? Atomic.STRING : time;
        String word = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")
                ? Atomic.BOOLEAN
                : notFinite.contains(word) ? Atomic.DOUBLE : Atomic.STRING;
    }

    /// As in Spark, a number with blanks around it is a DOUBLE even if it is whole, and a date is a TIMESTAMP.
    private DataType typeOfPadded(byte[] bytes, int from, int to) {
        while (from < to && isBlank(bytes[from])) from++;
        while (to > from && isBlank(bytes[to - 1])) to--;
        DataType bare = typeOf(bytes, from, to);
        if (bare.isNumeric()) return numbers.readDouble(bytes, from, to) ? Atomic.DOUBLE : Atomic.STRING;
        return bare.isDateTime() && patterns.isEmpty() ? Atomic.TIMESTAMP : Atomic.STRING;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    /// A cast would also take `7d` and `0x1p3`, which are codes more often than numbers.
    private boolean isReal(byte[] bytes, int from, int to) {
        if (from == to || isBlank(bytes[from]) || isBlank(bytes[to - 1])) return false;
        if (bytes[to - 1] > '9' || (to - from > 2 && (bytes[from + 1] | 0x20) == 'x')) return false;
        return numbers.readDouble(bytes, from, to);
    }

    /// Only text with a whole date counts.
    private DataType timeOf(byte[] bytes, int from, int to) {
        if (to - from < DATE_LENGTH || bytes[from + 4] != '-') return Atomic.STRING;
        if (to - from == DATE_LENGTH && prefersDate)
            return times.readDate(bytes, from, to) ? Atomic.DATE : Atomic.STRING;
        return times.readTimestamp(bytes, from, to, false) ? Atomic.TIMESTAMP : Atomic.STRING;
    }
}
