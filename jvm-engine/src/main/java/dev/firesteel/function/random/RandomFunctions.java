package dev.firesteel.function.random;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.number.Arithmetic;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/// `rand`, `randn` and `uniform`.
public final class RandomFunctions {
    private RandomFunctions() {}

    /// The seed at a position among the arguments. One that is left out is drawn now, so a plan repeats its values.
    public static Literal seed(Invocation call, int index) {
        if (call.size() <= index) return Literal.of(ThreadLocalRandom.current().nextLong());
        if (!call.type(index).isIntegral() && call.type(index) != Atomic.NULL)
            throw call.wrongType(index, "INT or BIGINT");
        Literal seed = call.constant(index, Atomic.LONG);
        return seed.value() == null ? Literal.of(0L) : seed;
    }

    /// Each partition has a seed of its own.
    static long seedOf(CallSite site) {
        return (Long) Objects.requireNonNull(((Literal) site.call().children().getLast()).value()) + site.partition();
    }

    @Binder(name = {"rand", "random", "randn"})
    static Expression random(Invocation call) {
        return call.arity(0, 1).method(call.name().equals("randn") ? "$randn" : "$rand", Atomic.DOUBLE, seed(call, 0));
    }

    @Scalar(name = "$rand", deterministic = false)
    static double uniform(long seed, XorShift random) {
        return random.nextDouble();
    }

    @Scalar(name = "$randn", deterministic = false)
    static double normal(long seed, XorShift random) {
        return random.nextGaussian();
    }

    @Binder(name = "uuid")
    static Expression uuid(Invocation call) {
        return call.arity(0, 1).method("$uuid", Atomic.STRING, seed(call, 0));
    }

    /// Version 4: all bits are random but for six that say so.
    @Scalar(name = "$uuid", deterministic = false)
    static String uuid(long seed, XorShift random) {
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000, random.nextLong() >>> 2 | Long.MIN_VALUE).toString();
    }

    @Binder(name = "randstr")
    static Expression text(Invocation call) {
        if (!(call.arity(1, 2).constant(0, Atomic.INT).value() instanceof Long length) || length < 0)
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the length cannot be negative");
        return call.method("$randstr", Atomic.STRING, Literal.of(length), seed(call, 1));
    }

    @Scalar(name = "$randstr", deterministic = false)
    @SuppressWarnings("RandomModInteger") // a seed must give PySpark's text
    static void text(long length, long seed, XorShift random, Result result) {
        for (long at = 0; at < length; at++) {
            int digit = Math.abs(random.nextInt() % 62);
            result.text().write(digit < 10 ? '0' + digit : digit < 36 ? 'a' + digit - 10 : 'A' + digit - 36);
        }
    }

    @Binder(name = "uniform")
    static Expression between(Invocation call) {
        Expression low = Casts.coerce(call.arity(2, 3).constant(0, Atomic.DOUBLE), Atomic.DOUBLE, call.settings());
        Expression span = call.call("-", call.constant(1, Atomic.DOUBLE), low);
        DataType first = Arithmetic.number(call, 0).type();
        DataType second = Arithmetic.number(call, 1).type();
        if (call.type(0) == Atomic.NULL || call.type(1) == Atomic.NULL) return Literal.nullOf(Atomic.NULL);
        DataType type;
        if (first.isIntegral() && second.isIntegral()) type = Coercion.isLossless(first, second) ? second : first;
        else if (first.isFloating() || second.isFloating())
            type = first == Atomic.DOUBLE || second == Atomic.DOUBLE ? Atomic.DOUBLE : Atomic.FLOAT;
        else
            type = !(first instanceof DecimalType)
                            || (second instanceof DecimalType && !Coercion.isLossless(second, first))
                    ? second
                    : first;
        Expression drawn = call.call("+", low, call.call("*", span, call.call("rand", seed(call, 2))));
        return Casts.coerce(drawn, type, call.settings());
    }

    /// A call that draws other values than it did in the rounds before. Any other expression stays as it is.
    public static Expression inRound(Expression node, int round) {
        if (!(node instanceof Call call)
                || call.kernel().deterministic()
                || call.children().isEmpty()
                || !(call.children().getLast() instanceof Literal(Long seed, DataType _))) return node;
        List<Expression> operands = new ArrayList<>(call.children());
        operands.set(operands.size() - 1, Literal.of(seed + round));
        return call.withChildren(operands);
    }
}
