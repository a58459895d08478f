package dev.firesteel.function.context;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Case;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// Types, users, partitions and errors.
final class Surroundings {
    private static final ErrorClass RAISED =
            new ErrorClass("USER_RAISED_EXCEPTION", "P0001", ErrorClass.Kind.RUNTIME, "{errorMessage}");

    /// A row's id is its partition, followed by this many bits for its place there.
    private static final int ROW_BITS = 33;

    private Surroundings() {}

    @Binder(name = "typeof")
    static Expression typeOf(Invocation call) {
        return Literal.of(call.arity(1).type(0).simpleName());
    }

    @Binder(name = {"current_user", "user", "session_user"})
    static Expression user(Invocation call) {
        call.arity(0);
        return Literal.of(System.getProperty("user.name"));
    }

    @Binder(name = "version")
    static Expression version(Invocation call) {
        call.arity(0);
        return Literal.of("4.1.2 firesteel");
    }

    @Binder(name = {"spark_partition_id", "monotonically_increasing_id"})
    static Expression place(Invocation call) {
        boolean ofRow = call.arity(0).name().startsWith("mono");
        return call.kernel(new Place(ofRow), ofRow ? Atomic.LONG : Atomic.INT, false, List.of());
    }

    @Binder(name = "raise_error")
    static Expression raise(Invocation call) {
        return call.method(
                        "$raise_error",
                        Atomic.NULL,
                        Coalesce.of(call.arity(1).argument(0, Atomic.STRING), Literal.of("null")))
                .asNullable();
    }

    @Scalar(name = "$raise_error", canFail = true)
    @SuppressWarnings("DoNotCallSuggester")
    static long raise(String message) {
        throw RAISED.with("errorMessage", message);
    }

    @Binder(name = "assert_true")
    static Expression require(Invocation written) {
        Invocation call = written.withDefaults(1, Literal.of("A row fails the condition of assert_true."));
        return Case.of(
                call.argument(0, Atomic.BOOLEAN),
                Literal.nullOf(Atomic.NULL),
                call.call("raise_error", call.argument(1)));
    }

    private record Place(boolean ofRow) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            long[] next = {(long) partition << ROW_BITS};
            return (_, rows) -> ofRow
                    ? WordVector.sequence((next[0] += rows) - rows, 1, rows)
                    : ConstantVector.of(Atomic.INT, partition, rows);
        }

        @Override
        public boolean strict() {
            return false;
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public boolean deterministic() {
            return false;
        }
    }
}
