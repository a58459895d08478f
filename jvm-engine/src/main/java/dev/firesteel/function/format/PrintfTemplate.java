package dev.firesteel.function.format;

import dev.firesteel.error.QueryException;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.string.Utf8;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A `printf` format, cut into pieces once. Plain `%s`, `%d`, `%05d` and `%.2f` are written directly, and any other
/// conversion by `java.util.Formatter`.
final class PrintfTemplate extends Prepared {
    private static final Pattern CONVERSION = Pattern.compile(
            "%(?:(?<index>\\d{1,9})\\$)?(?<flags>[-#+ 0,(<]*)(?<rest>\\d*(?:\\.\\d+)?[tT]?(?<kind>.?))");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("%(?:0([1-9]\\d?))?d");
    private static final Pattern DECIMALS = Pattern.compile("%\\.(\\d)f");

    private interface Piece {
        void write(FlatVector[] arguments, int row, BytesBuilder out);
    }

    /// Argument 0 is the format itself.
    private final List<DataType> types;

    private String format = "";
    private final List<Piece> pieces = new ArrayList<>();

    PrintfTemplate(List<DataType> types) {
        this.types = types;
    }

    void write(FlatVector[] arguments, int row, BytesBuilder out) {
        for (Piece piece : pieces) piece.write(arguments, row, out);
    }

    @Override
    protected void prepare(String text) {
        format = text;
        pieces.clear();
        int copied = 0;
        int inTurn = 0;
        int argument = 0;
        for (Matcher found = CONVERSION.matcher(text); found.find(); copied = found.end()) {
            addText(text.substring(copied, found.start()));
            String flags = found.group("flags");
            String conversion = "%" + flags.replace("<", "") + found.group("rest");
            if (List.of("%", "n", "").contains(found.group("kind"))) {
                addText(formatted(conversion, null));
                continue;
            }
            String index = found.group("index");
            if (!flags.contains("<")) argument = index == null ? ++inTurn : Integer.parseInt(index);
            if (argument < 1 || argument >= types.size()) throw unusable(found.group() + " has no argument");
            pieces.add(convert(conversion, argument));
        }
        addText(text.substring(copied));
    }

    private void addText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length > 0) pieces.add((arguments, row, out) -> out.write(bytes, 0, bytes.length));
    }

    private Piece convert(String conversion, int index) {
        DataType type = types.get(index);
        Piece general =
                (arguments, row, out) -> Utf8.write(out, formatted(conversion, box(arguments[index], type, row)));
        Piece direct = direct(conversion, index, general);
        return (arguments, row, out) -> (arguments[index].isNull(row) ? general : direct).write(arguments, row, out);
    }

    private Piece direct(String conversion, int index, Piece general) {
        DataType type = types.get(index);
        if (type == Atomic.STRING && conversion.equals("%s")) {
            return (arguments, row, out) -> {
                BytesVector strings = arguments[index].asBytes();
                out.write(strings.bytes(), strings.starts()[row], strings.ends()[row]);
            };
        }
        Matcher whole = WHOLE_NUMBER.matcher(conversion.equals("%s") ? "%d" : conversion);
        if (type.isIntegral() && whole.matches()) {
            int width = whole.group(1) == null ? 0 : Integer.parseInt(whole.group(1));
            return (arguments, row, out) ->
                    writeWhole(arguments[index].asWords().get(row), width, out);
        }
        Matcher fixed = DECIMALS.matcher(conversion);
        if (!type.isFloating() || !fixed.matches()) return general;
        int decimals = Integer.parseInt(fixed.group(1));
        return (arguments, row, out) -> {
            double value = arguments[index].asWords().getDouble(row);
            long units = FixedPoint.round(value, decimals);
            if (units == FixedPoint.UNSURE) general.write(arguments, row, out);
            else FixedPoint.write(Double.compare(value, 0) < 0, units, decimals, false, out);
        };
    }

    private static void writeWhole(long value, int width, BytesBuilder out) {
        String digits = Long.toString(value);
        if (value < 0) out.write('-');
        for (int length = digits.length(); length < width; length++) out.write('0');
        for (int at = value < 0 ? 1 : 0; at < digits.length(); at++) out.write(digits.charAt(at));
    }

    /// The width of the box shows in `%x` of a negative number, and in `%s` of a float.
    private static @Nullable Object box(FlatVector values, DataType type, int row) {
        Object value = Values.get(values, type, row);
        if (!(value instanceof Number number)) return value;
        return switch (type) {
            case Atomic.BYTE -> (Object) number.byteValue();
            case Atomic.SHORT -> (Object) number.shortValue();
            case Atomic.INT, Atomic.DATE -> (Object) number.intValue();
            case Atomic.FLOAT -> (Object) number.floatValue();
            default -> value;
        };
    }

    private String formatted(String conversion, @Nullable Object value) {
        try {
            return String.format(Locale.US, conversion, value);
        } catch (IllegalFormatException e) {
            throw unusable(conversion + (value == null ? " is no conversion" : " does not suit the value " + value));
        }
    }

    private QueryException unusable(String reason) {
        return FormatErrors.UNUSABLE.with("format", format, "reason", reason);
    }
}
