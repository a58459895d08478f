package dev.firesteel.function.time;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.StructBuilder;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Dates, timestamps and intervals from their parts.
final class Making {
    private static final Literal ZERO = Literal.of(0);
    private static final DecimalType SECONDS = new DecimalType(18, 6);

    private Making() {}

    @Scalar(name = "make_date", signature = "int, int, int -> date", lenient = true)
    static long date(int year, int month, int day) {
        if (!Days.isValid(year, month, day) || Math.abs(year) > 5_000_000)
            throw TimeErrors.outOfBounds("there is no day " + year + "-" + month + "-" + day);
        return Days.of(year, month, day);
    }

    @Binder(
            name = {
                "make_timestamp",
                "make_timestamp_ltz",
                "make_timestamp_ntz",
                "try_make_timestamp",
                "try_make_timestamp_ltz",
                "try_make_timestamp_ntz"
            })
    static Expression timestamp(Invocation written) {
        Invocation call = written.name().startsWith("try_") ? written.withAnsi(false) : written;
        boolean local = call.name().endsWith("ntz");
        if (call.size() == 1 && !local)
            return Casts.coerce(call.argument(0, Atomic.DATE), Atomic.TIMESTAMP, call.settings());
        Expression[] parts = new Expression[6];
        Arrays.setAll(parts, at -> call.arity(6, local ? 6 : 7).argument(at, at < 5 ? Atomic.INT : SECONDS));
        Expression time = call.method("$make_timestamp", Atomic.TIMESTAMP_NTZ, parts);
        if (call.size() == 7) return call.method("$in_zone", Atomic.TIMESTAMP, time, call.argument(6, Atomic.STRING));
        return local ? time : Casts.coerce(time, Atomic.TIMESTAMP, call.settings());
    }

    /// Second 60 is the start of the next minute.
    @Scalar(name = "$make_timestamp", lenient = true)
    static long timestamp(int year, int month, int day, int hour, int minute, long micros) {
        if (micros > Micros.PER_MINUTE && micros < Micros.PER_MINUTE + Micros.PER_SECOND)
            throw TimeErrors.leapFraction(micros);
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || micros < 0 || micros > Micros.PER_MINUTE)
            throw TimeErrors.outOfBounds(
                    "there is no time " + hour + ":" + minute + ":" + Math.floorDiv(micros, Micros.PER_SECOND));
        return Micros.of(
                date(year, month, day), Micros.PER_DAY, hour * Micros.PER_HOUR + minute * Micros.PER_MINUTE + micros);
    }

    @Scalar(name = "$in_zone", lenient = true)
    static long inZone(long local, Epochs.Named named) {
        return named.zone.toInstant(local);
    }

    @Binder(name = "make_ym_interval")
    static Expression months(Invocation call) {
        return call.withDefaults(0, ZERO, ZERO)
                .method("$combine_units", YearMonthType.FULL, List.of(Atomic.INT, Atomic.INT));
    }

    @Scalar(name = "$combine_units", canFail = true)
    static long months(int years, int months) {
        return checked(12L * years + months);
    }

    @Binder(name = "make_dt_interval")
    static Expression duration(Invocation call) {
        return call.withDefaults(0, ZERO, ZERO, ZERO, ZERO)
                .method("$make_duration", DayTimeType.FULL, List.of(Atomic.INT, Atomic.INT, Atomic.INT, SECONDS));
    }

    @Scalar(name = "$make_duration", canFail = true)
    static long duration(int days, int hours, int minutes, long micros) {
        try {
            return Math.addExact(Math.multiplyExact((days * 24L + hours) * 60 + minutes, Micros.PER_MINUTE), micros);
        } catch (ArithmeticException tooLong) {
            throw TimeErrors.intervalOverflow();
        }
    }

    @Binder(name = {"make_interval", "try_make_interval"})
    static Expression calendar(Invocation written) {
        Invocation call = written.withDefaults(0, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO);
        List<Expression> parts = IntStream.range(0, 7)
                .mapToObj(at -> call.argument(at, at < 6 ? Atomic.INT : SECONDS))
                .toList();
        Call made = call.kernel(
                Calendar.INSTANCE, Atomic.CALENDAR_INTERVAL, parts.stream().anyMatch(Expression::nullable), parts);
        return call.settings().ansi() && call.name().equals("make_interval") ? made : made.orNull();
    }

    private static long checked(long count) {
        if (count != (int) count) throw TimeErrors.intervalOverflow();
        return count;
    }

    private enum Calendar implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            StructBuilder results = new StructBuilder(call.type().fieldTypes(), rows);
            for (int row = 0; row < rows; row++) {
                int at = row;
                if (Arrays.stream(arguments).anyMatch(argument -> argument.isNull(at))) {
                    results.appendNull();
                    continue;
                }
                long[] parts = Arrays.stream(arguments)
                        .mapToLong(argument -> argument.asWords().get(at))
                        .toArray();
                long[] fields = {
                    checked(12 * parts[0] + parts[1]),
                    checked(7 * parts[2] + parts[3]),
                    duration(0, (int) parts[4], (int) parts[5], parts[6])
                };
                for (int field = 0; field < fields.length; field++)
                    ((WordBuilder) results.field(field)).append(fields[field]);
                results.endRow();
            }
            return results.build();
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
