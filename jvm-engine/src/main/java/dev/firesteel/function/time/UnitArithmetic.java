package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_DAY;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Prepared;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.time.temporal.ChronoUnit;

/// `timestampadd` and `timestampdiff`, whose first argument names a unit.
final class UnitArithmetic {
    private UnitArithmetic() {}

    static final class Step extends Prepared {
        private final String function;
        Unit unit = Unit.DAY;

        Step(CallSite site) {
            function = site.call().name();
        }

        @Override
        protected void prepare(String text) {
            Unit named = text.equalsIgnoreCase("dayofyear") ? Unit.DAY : Unit.named(text);
            if (named == null) throw TimeErrors.unknownUnit(function, text);
            unit = named;
        }
    }

    @Binder(name = "timestampadd")
    static Expression add(Invocation call) {
        DataType type = call.arity(3).type(2) == Atomic.TIMESTAMP_NTZ ? Atomic.TIMESTAMP_NTZ : Atomic.TIMESTAMP;
        return call.method(
                "$timestampadd",
                type,
                call.constant(0, Atomic.STRING),
                call.argument(1, Atomic.LONG),
                call.argument(2, type));
    }

    @Binder(name = {"timestampdiff", "timediff"})
    static Expression difference(Invocation call) {
        return call.arity(3)
                .method(
                        "$timestampdiff",
                        Atomic.LONG,
                        call.constant(0, Atomic.STRING),
                        call.argument(1, Atomic.TIMESTAMP),
                        call.argument(2, Atomic.TIMESTAMP));
    }

    @Scalar(name = "$timestampadd", canFail = true)
    static long add(Step step, long count, long time, Zone zone) {
        Unit unit = step.unit;
        try {
            if (unit.months > 0) return Shifts.plusMonths(time, Math.multiplyExact(count, unit.months), zone);
            if (unit.micros >= PER_DAY)
                return Shifts.plusDays(time, Math.multiplyExact(count, unit.micros / PER_DAY), zone);
            return Math.addExact(time, Math.multiplyExact(count, unit.micros));
        } catch (ArithmeticException e) {
            throw TimeErrors.overflow("adding " + count + " " + unit).causedBy(e);
        }
    }

    /// Whole units on the wall clock.
    @Scalar(name = "$timestampdiff", canFail = true)
    static long difference(Step step, long start, long end, Zone zone) {
        if (step.unit.months == 0) return Shifts.between(end, start, zone) / step.unit.micros;
        return ChronoUnit.MONTHS.between(Micros.toDateTime(zone.toLocal(start)), Micros.toDateTime(zone.toLocal(end)))
                / step.unit.months;
    }
}
