package dev.firesteel.function.time;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;

/// Dates and timestamps from and to text in a pattern.
final class Formatting {
    private static final Literal USUAL = Literal.of("yyyy-MM-dd HH:mm:ss");
    private static final ErrorClass UNPARSABLE = new ErrorClass(
            "CANNOT_PARSE_TIMESTAMP",
            "22007",
            ErrorClass.Kind.DATE_TIME,
            "'{text}' is no time of the pattern '{pattern}'. try_to_timestamp and try_to_date give NULL for such text.");

    private Formatting() {}

    static final class ForWriting extends Prepared {
        TimePattern pattern = new TimePattern("yyyy", false);

        ForWriting(CallSite site) {}

        @Override
        protected void prepare(String text) {
            pattern = new TimePattern(text, false);
        }
    }

    static final class ForReading extends Prepared {
        TimePattern pattern = new TimePattern("yyyy", true);

        ForReading(CallSite site) {}

        @Override
        protected void prepare(String text) {
            pattern = new TimePattern(text, true);
        }
    }

    @Binder(name = "date_format")
    static Expression format(Invocation call) {
        DataType type = call.arity(2).type(0) == Atomic.TIMESTAMP_NTZ || (call.type(0) == Atomic.DATE && isPlain(call))
                ? Atomic.TIMESTAMP_NTZ
                : Atomic.TIMESTAMP;
        return call.method("$date_format", Atomic.STRING, List.of(type, Atomic.STRING));
    }

    /// Whether the pattern is known to say nothing of zones.
    private static boolean isPlain(Invocation call) {
        return call.argument(1) instanceof Literal(String pattern, DataType _) && pattern.matches("[^VvzOXxZHhKk]*");
    }

    @Scalar(name = "$date_format", canFail = true)
    static void format(long instant, ForWriting format, Zone zone, Result result) {
        format.pattern.write(instant, zone, result.text());
    }

    @Binder(name = "from_unixtime")
    static Expression fromSeconds(Invocation written) {
        Invocation call = written.withDefaults(1, USUAL);
        return call.method(
                        "$date_format",
                        Atomic.STRING,
                        call.call("timestamp_seconds", call.argument(0, Atomic.LONG)),
                        call.argument(1, Atomic.STRING))
                .asNullable();
    }

    @Binder(
            name = {"to_timestamp", "to_timestamp_ltz", "to_timestamp_ntz", "to_date", "try_to_timestamp", "try_to_date"
            })
    static Expression parse(Invocation written) {
        Invocation call = written.name().startsWith("try_") ? written.withAnsi(false) : written;
        DataType type = call.arity(1, 2).name().endsWith("date")
                ? Atomic.DATE
                : call.name().endsWith("ntz") ? Atomic.TIMESTAMP_NTZ : Atomic.TIMESTAMP;
        if (call.size() == 1 || call.type(0).isDateTime()) {
            if (type == Atomic.DATE && call.type(0).isNumeric())
                return Casts.cast(call.argument(0, Atomic.STRING), type, call.settings());
            return Casts.cast(call.argument(0), type, call.settings());
        }
        if (call.argument(1) instanceof Literal(String pattern, DataType _)) {
            TimePattern _ = new TimePattern(pattern, true);
        }
        return Casts.coerce(
                call.method(
                        "$parse_timestamp",
                        type == Atomic.DATE ? Atomic.TIMESTAMP : type,
                        List.of(Atomic.STRING, Atomic.STRING)),
                type,
                call.settings());
    }

    @Scalar(name = "$parse_timestamp", lenient = true)
    static long parse(Text text, ForReading format, Zone zone) {
        if (format.pattern.read(text.bytes(), text.start(), text.end(), zone)) return format.pattern.value();
        throw UNPARSABLE.with("text", text, "pattern", format.pattern.pattern());
    }

    @Binder(name = {"unix_timestamp", "to_unix_timestamp"})
    static Expression toSeconds(Invocation written) {
        Invocation call = written.name().equals("unix_timestamp")
                ? written.withDefaults(0, written.call("now"), USUAL)
                : written.withDefaults(1, USUAL);
        return call.call("unix_seconds", call.call("to_timestamp", call.argument(0), call.argument(1)));
    }
}
