package dev.firesteel.function.predicate;

import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.List;

/// `AND`, `OR`, `NOT`, and the tests for null and NaN.
final class Logic {
    private Logic() {}

    @Binder(name = {"and", "or"})
    static Expression connect(Invocation call) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : call.arity(2, Integer.MAX_VALUE).arguments()) {
            Expression condition = Coercion.implicitCast(operand, Atomic.BOOLEAN, call.settings());
            if (condition == null) {
                throw call.mismatch(
                        call.type(0).equals(call.type(1)) ? "BINARY_OP_WRONG_TYPE" : "BINARY_OP_DIFF_TYPES",
                        "it takes booleans");
            }
            operands.add(condition);
        }
        return call.name().equals("and") ? And.of(operands) : Or.of(operands);
    }

    @Scalar(name = "not", signature = "boolean -> boolean")
    static long not(long truth) {
        return truth ^ 1;
    }

    @Binder(name = "!")
    static Expression exclamation(Invocation call) {
        return call.named("not").overload();
    }

    @Binder(name = {"isnull", "isnotnull"})
    static Expression testNull(Invocation call) {
        return call.kernel(
                new NullTest(call.name().equals("isnull")),
                Atomic.BOOLEAN,
                false,
                call.arity(1).arguments());
    }

    @Binder(name = "isnan")
    static Expression testNaN(Invocation call) {
        return Coalesce.of(call.overload(), Literal.FALSE);
    }

    @Scalar(name = "isnan")
    static boolean isNaN(double value) {
        return Double.isNaN(value);
    }

    private record NullTest(boolean wantsNull) implements VectorKernel {
        private static final WordVector FALSE = WordVector.of(0);
        private static final WordVector TRUE = WordVector.of(1);

        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            long[] validity = null;
            if (arguments[0] instanceof DictionaryVector picked) {
                long[] entries = picked.dictionary().validity();
                if (entries != null) validity = Bits.gather(entries, picked.ids(), rows);
            } else {
                validity = arguments[0].flat().validity();
            }
            if (validity == null) return new ConstantVector(wantsNull ? FALSE : TRUE, rows);
            long flip = wantsNull ? 1 : 0;
            long[] words = new long[rows];
            for (int row = 0; row < rows; row++) words[row] = ((validity[row >>> 6] >>> row) & 1) ^ flip;
            return new WordVector(words, rows, null);
        }

        @Override
        public boolean strict() {
            return false;
        }
    }
}
