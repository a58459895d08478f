package dev.firesteel.function.number;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.List;

/// Operators on the bits of integers.
final class Bitwise {
    private Bitwise() {}

    @Binder(name = {"&", "|", "^"})
    static Expression combine(Invocation call) {
        List<Expression> operands = call.arity(2).unified();
        DataType type = operands.getFirst().type();
        if (!type.isIntegral() && type != Atomic.NULL) throw call.mismatch("BINARY_OP_WRONG_TYPE", "it takes integers");
        return call.method("$bits" + call.name(), type, operands.getFirst(), operands.getLast());
    }

    @Binder(name = "~")
    static Expression invert(Invocation call) {
        if (!call.arity(1).type(0).isIntegral()) throw call.wrongType(0, "INTEGRAL");
        return call.method("$bits^", call.type(0), call.argument(0), new Literal(-1, call.type(0)));
    }

    @Scalar(name = "$bits&")
    static long and(long left, long right) {
        return left & right;
    }

    @Scalar(name = "$bits|")
    static long or(long left, long right) {
        return left | right;
    }

    @Scalar(name = "$bits^")
    static long xor(long left, long right) {
        return left ^ right;
    }

    @Scalar(name = {"shiftleft", "<<"})
    static int shiftLeft(int value, int distance) {
        return value << distance;
    }

    @Scalar(name = {"shiftleft", "<<"})
    static long shiftLongLeft(long value, int distance) {
        return value << distance;
    }

    @Scalar(name = {"shiftright", ">>"})
    static int shiftRight(int value, int distance) {
        return value >> distance;
    }

    @Scalar(name = {"shiftright", ">>"})
    static long shiftLongRight(long value, int distance) {
        return value >> distance;
    }

    @Scalar(name = {"shiftrightunsigned", ">>>"})
    static int shiftUnsigned(int value, int distance) {
        return value >>> distance;
    }

    @Scalar(name = {"shiftrightunsigned", ">>>"})
    static long shiftLongUnsigned(long value, int distance) {
        return value >>> distance;
    }
}
