package dev.firesteel.function.time;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Vector;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/// `current_timestamp` and what derives from it. A plan holds a call, so that each run sees its own time.
public final class CurrentTime {
    private CurrentTime() {}

    @Binder(name = {"current_timestamp", "now"})
    static Call now(Invocation call) {
        return call.arity(0).named("current_timestamp").kernel(Clock.INSTANCE, Atomic.TIMESTAMP, false, List.of());
    }

    @Binder(name = {"current_date", "curdate", "localtimestamp"})
    static Expression onWallClock(Invocation call) {
        return Casts.coerce(
                now(call), call.name().equals("localtimestamp") ? Atomic.TIMESTAMP_NTZ : Atomic.DATE, call.settings());
    }

    @Binder(name = "current_timezone")
    static Expression zone(Invocation call) {
        return Literal.of(call.arity(0).settings().zone().getId());
    }

    /// An expression in which the current time is the given one.
    public static Expression fixedAt(Instant time, Expression expression) {
        return expression.transformUp(
                node -> node instanceof Call call && call.kernel() == Clock.INSTANCE ? literal(time) : node);
    }

    private static Literal literal(Instant time) {
        return new Literal(ChronoUnit.MICROS.between(Instant.EPOCH, time), Atomic.TIMESTAMP);
    }

    /// It runs only where a constant is needed before the query starts.
    private enum Clock implements VectorKernel {
        INSTANCE;

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return ConstantVector.of(Atomic.TIMESTAMP, literal(Instant.now()).value(), rows);
        }
    }
}
