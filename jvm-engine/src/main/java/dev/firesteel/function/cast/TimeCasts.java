package dev.firesteel.function.cast;

import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.time.TimeParser;
import dev.firesteel.function.time.TimeText;
import dev.firesteel.function.time.Zone;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Int128;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Casts from and to dates and timestamps. As a number, a timestamp is its seconds since 1970.
final class TimeCasts {
    private TimeCasts() {}

    /// The value of a literal such as `'today'` or `'epoch'`, or null for any other expression.
    static @Nullable Expression special(Invocation call, Expression value, DataType to) {
        if (!(value instanceof Literal(String text, DataType _))) return null;
        String word = text.trim().toLowerCase(Locale.ROOT);
        Expression special = switch (word) {
            case "epoch" -> new Literal(0, to);
            case "now" -> call.call("current_timestamp");
            case "today" -> call.call("current_date");
            case "yesterday", "tomorrow" ->
                call.call("date_add", call.call("current_date"), Literal.of(word.equals("tomorrow") ? 1 : -1));
            default -> null;
        };
        return special == null ? null : Casts.coerce(special, to, call.settings());
    }

    @Scalar(name = "$string_to_date", lenient = true)
    static long toDate(Text text, TimeParser parser) {
        if (parser.readDate(text.bytes(), text.start(), text.end())) return parser.value();
        throw CastErrors.malformed(text, Atomic.DATE);
    }

    @Scalar(
            name = {"$string_to_timestamp", "$string_to_timestamp_ntz"},
            lenient = true)
    static long toTimestamp(Text text, TimeParser parser, CastSite cast) {
        if (parser.readTimestamp(text.bytes(), text.start(), text.end(), cast.to == Atomic.TIMESTAMP_NTZ))
            return parser.value();
        throw CastErrors.malformed(text, cast.to);
    }

    @Scalar(name = "$date_to_string")
    static void toText(int days, Result result) {
        TimeText.writeDate(days, result.text());
    }

    @Scalar(name = {"$timestamp_to_string", "$timestamp_ntz_to_string"})
    static void toText(long time, Zone zone, Result result) {
        TimeText.writeTimestamp(time, zone, result.text());
    }

    @Scalar(name = {"$timestamp_to_date", "$timestamp_ntz_to_date"})
    static int toDate(long time, Zone zone) {
        return zone.dateOf(time);
    }

    @Scalar(
            name = {"$date_to_timestamp", "$date_to_timestamp_ntz"},
            canFail = true)
    static long startOfDay(int days, Zone zone) {
        return zone.startOfDay(days);
    }

    @Scalar(name = "$timestamp_to_timestamp_ntz", canFail = true)
    static long toLocal(long instant, Zone zone) {
        return zone.toLocal(instant);
    }

    @Scalar(name = "$timestamp_ntz_to_timestamp", canFail = true)
    static long toInstant(long local, Zone zone) {
        return zone.toInstant(local);
    }

    @Scalar(name = "$timestamp_to_long")
    static long toSeconds(long instant) {
        return Math.floorDiv(instant, PER_SECOND);
    }

    @Scalar(name = "$timestamp_to_integer", lenient = true)
    static long toSeconds(long instant, CastSite cast) {
        return cast.exact(toSeconds(instant));
    }

    @Scalar(name = "$timestamp_to_double")
    static double toDouble(long instant, CastSite cast) {
        double seconds = (double) instant / PER_SECOND;
        return cast.to == Atomic.FLOAT ? (float) seconds : seconds;
    }

    @Scalar(name = "$timestamp_to_decimal", lenient = true)
    static @Nullable Int128 toDecimal(long instant, CastSite cast) {
        return NumberCasts.toDecimal(toDouble(instant, cast), cast);
    }

    /// Too large a number gives the last timestamp that there is. TRUE is one microsecond.
    @Scalar(name = {"$integer_to_timestamp", "$boolean_to_timestamp"})
    static long fromSeconds(long seconds, CastSite cast) {
        return cast.from == Atomic.BOOLEAN ? seconds : TimeUnit.SECONDS.toMicros(seconds);
    }

    @Scalar(name = "$double_to_timestamp", lenient = true)
    static long fromSeconds(double seconds, CastSite cast) {
        if (!Double.isFinite(seconds)) throw CastErrors.malformed(seconds, cast.from, cast.to);
        return cast.ansi ? NumberCasts.truncateExact(seconds * PER_SECOND, cast) : (long) (seconds * PER_SECOND);
    }

    @Scalar(name = "$decimal_to_timestamp")
    static long fromSeconds(BigDecimal seconds) {
        return seconds.movePointRight(6).longValue();
    }
}
