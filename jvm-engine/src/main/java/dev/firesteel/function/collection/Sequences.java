package dev.firesteel.function.collection;

import dev.firesteel.expression.Case;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.time.Days;
import dev.firesteel.function.time.Micros;
import dev.firesteel.function.time.Zone;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.WordBuilder;
import java.util.List;

/// `sequence`.
final class Sequences {
    private Sequences() {}

    @Binder(name = "sequence")
    static Expression sequence(Invocation call) {
        DataType type = call.arity(2, 3).type(0);
        boolean ofTimes = type.isDateTime() || call.type(1).isDateTime();
        List<Expression> ends = call.unified(ofTimes ? call.arguments().subList(0, 2) : call.arguments());
        type = ends.getFirst().type();
        boolean stepIsInterval =
                call.size() < 3 || call.type(2).isAnsiInterval() || call.type(2) == Atomic.CALENDAR_INTERVAL;
        if (ofTimes ? !stepIsInterval : !type.isIntegral())
            throw call.mismatch(
                    "SEQUENCE_WRONG_INPUT_TYPES", "it takes integers, or dates or timestamps and an interval");
        Expression step = call.size() == 3 && !ofTimes
                ? ends.get(2)
                : Case.of(call.call("<=", ends.get(0), ends.get(1)), Literal.of(1L), Literal.of(-1L));
        if (!ofTimes)
            return call.method("$integer_sequence", new ArrayType(type, false), ends.get(0), ends.get(1), step);
        Expression none = Literal.of(0L);
        Expression[] steps = call.size() < 3
                ? new Expression[] {none, step, none}
                : switch (call.type(2)) {
                    case YearMonthType _ -> new Expression[] {call.argument(2), none, none};
                    case DayTimeType _ -> new Expression[] {none, none, call.argument(2)};
                    default ->
                        new Expression[] {
                            call.method("$calendar_months", Atomic.INT, call.argument(2)),
                            call.method("$calendar_days", Atomic.INT, call.argument(2)),
                            call.method("$calendar_micros", Atomic.LONG, call.argument(2))
                        };
                };
        DataType time = type == Atomic.DATE ? Atomic.TIMESTAMP_NTZ : type;
        Expression times = call.method(
                "$time_sequence",
                new ArrayType(time, false),
                Casts.coerce(ends.get(0), time, call.settings()),
                Casts.coerce(ends.get(1), time, call.settings()),
                steps[0],
                steps[1],
                steps[2]);
        return Casts.coerce(times, new ArrayType(type, false), call.settings());
    }

    @Scalar(name = "$integer_sequence", canFail = true)
    static void ofIntegers(long start, long stop, long step, Result result) {
        check(start, stop, step);
        long steps = start == stop ? 0 : Long.divideUnsigned(step > 0 ? stop - start : start - stop, Math.abs(step));
        int length = Rows.checkedSize(steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1);
        for (int at = 0; at < length; at++) ((WordBuilder) result.elements()).append(start + at * step);
    }

    /// Each element is counted from the start, so the end of a short month does not shift later ones.
    @Scalar(name = "$time_sequence", canFail = true)
    static void ofTimes(long start, long stop, long months, long days, long micros, Zone zone, Result result) {
        double length = (28.0 * months + days) * Micros.PER_DAY + micros;
        check(start, stop, (long) Math.signum(length));
        Rows.checkedSize(start == stop ? 0 : (long) (((double) stop - start) / length));
        long local = zone.toLocal(start);
        long wholeDays = days + micros / Micros.PER_DAY;
        for (long at = 0; ; at++) {
            long day = Days.plusMonths(Math.floorDiv(local, Micros.PER_DAY), at * months) + at * wholeDays;
            long time = zone.toInstantLike(Micros.of(day, Micros.PER_DAY, Math.floorMod(local, Micros.PER_DAY)), start)
                    + at * (micros % Micros.PER_DAY);
            if (length > 0 ? time > stop : time < stop) return;
            ((WordBuilder) result.elements()).append(time);
            if (start == stop) return;
        }
    }

    private static void check(long start, long stop, long step) {
        if (start != stop && Long.signum(step) != Long.compare(stop, start))
            throw CollectionErrors.WRONG_STEP.with("start", start, "stop", stop);
    }
}
