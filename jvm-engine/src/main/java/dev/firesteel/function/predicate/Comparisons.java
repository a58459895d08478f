package dev.firesteel.function.predicate;

import static dev.firesteel.type.Atomic.BOOLEAN;
import static dev.firesteel.type.Atomic.CALENDAR_INTERVAL;

import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.And;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.type.Layout;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Resolves `=`, `<=>`, `<`, `<=`, `>`, `>=` and `BETWEEN`. Both operands of the resulting call have one type.
final class Comparisons {
    private Comparisons() {}

    @Binder(name = {"=", "==", "<", "<=", ">", ">="})
    static Expression compare(Invocation written) {
        Invocation call = written.name().equals("==") ? written.named("=") : written;
        List<Expression> operands = operands(call);
        return compare(call, operands.getFirst(), operands.getLast());
    }

    @Binder(name = {"!=", "<>"})
    static Expression differ(Invocation call) {
        return call.call("not", compare(call.named("=")));
    }

    @Binder(name = {"<=>", "equal_null"})
    static Expression same(Invocation call) {
        List<Expression> operands = operands(call.named("<=>"));
        Call equal = compare(call.named("="), operands.getFirst(), operands.getLast());
        return call.named("<=>").kernel(new NullSafe(equal.kernel()), BOOLEAN, false, operands);
    }

    @Binder(name = "between")
    static Expression between(Invocation call) {
        return call.arity(3)
                .reusing(
                        call.argument(0),
                        call.arguments().subList(1, 3),
                        (value, bounds) -> And.of(
                                call.call(">=", value, bounds.getFirst()), call.call("<=", value, bounds.getLast())));
    }

    private static Call compare(Invocation call, Expression left, Expression right) {
        DataType type = left.type();
        if (type.layout() == Layout.WORD || type.layout() == Layout.BYTES) {
            String family = type.isFloating() ? "doubles" : type.layout() == Layout.BYTES ? "bytes" : "words";
            return call.method("$" + family + call.name(), BOOLEAN, left, right);
        }
        return call.kernel(
                new ByOrder(call.name()), BOOLEAN, left.nullable() || right.nullable(), List.of(left, right));
    }

    private static List<Expression> operands(Invocation call) {
        Settings settings = call.arity(2).settings();
        boolean equality = call.name().equals("=") || call.name().equals("<=>");
        DataType left = typeBeside(call.argument(0), call.type(1));
        DataType right = typeBeside(call.argument(1), call.type(0));
        DataType type = Coercion.comparisonType(left, right, settings);
        if (type == null && left.isNested() && sameShape(left, right)) type = left.asNullable();
        if (type == null && equality && !settings.ansi()) {
            type = left == BOOLEAN && right.isNumeric() ? right : right == BOOLEAN && left.isNumeric() ? left : null;
        }
        if (type == null) throw call.mismatch("BINARY_OP_DIFF_TYPES", "the operands have no common type");
        if (!(equality && type == CALENDAR_INTERVAL)) call.requireOrdered(type);
        Expression first = Casts.coerce(call.argument(0), type, settings);
        Expression second = Casts.coerce(call.argument(1), type, settings);
        Literal narrowed = asTypeOf(call.argument(0), second, settings);
        if (narrowed != null) return List.of(call.argument(0), narrowed);
        narrowed = asTypeOf(call.argument(1), first, settings);
        return narrowed != null ? List.of(narrowed, call.argument(1)) : List.of(first, second);
    }

    /// Beside a decimal, an integer literal counts only the digits that it has.
    private static DataType typeBeside(Expression operand, DataType other) {
        return other instanceof DecimalType
                        && operand instanceof Literal(Long value, DataType type)
                        && type.isIntegral()
                ? new DecimalType(BigDecimal.valueOf(value).precision(), 0)
                : operand.type();
    }

    /// Whether two types differ only in the names of fields and in nullability.
    private static boolean sameShape(DataType left, DataType right) {
        if (!left.isNested() || left.getClass() != right.getClass()) return left.equals(right);
        if (left.layout() == Layout.ARRAY) return sameShape(left.elementType(), right.elementType());
        List<DataType> first = left.fieldTypes();
        List<DataType> second = right.fieldTypes();
        return first.size() == second.size()
                && IntStream.range(0, first.size()).allMatch(at -> sameShape(first.get(at), second.get(at)));
    }

    /// A constant as the narrower type of the column that it is compared with, if that is exact. The column then needs
    /// no cast, and a file's statistics apply to it.
    static @Nullable Literal asTypeOf(Expression column, Expression constant, Settings settings) {
        DataType narrow = column.type();
        if (narrow.equals(constant.type())
                || !Coercion.isLossless(narrow, constant.type())
                || !Evaluator.isConstant(constant)) return null;
        try {
            Literal wide = Evaluator.fold(constant);
            Literal narrowed = Evaluator.fold(Casts.coerce(wide, narrow, settings));
            return Evaluator.fold(Casts.coerce(narrowed, wide.type(), settings)).equals(wide) ? narrowed : null;
        } catch (QueryException doesNotFit) {
            return null;
        }
    }

    /// Compares nested values.
    private record ByOrder(String operator) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            Ordering.RowComparator order = Ordering.comparator(call.argument(0).type(), arguments[0], arguments[1]);
            boolean less = operator.contains("<");
            boolean equal = operator.contains("=");
            boolean greater = operator.contains(">");
            long[] words = new long[rows];
            for (int row = 0; row < rows; row++) {
                int sign = order.compare(row, row);
                words[row] = (sign < 0 ? less : sign == 0 ? equal : greater) ? 1 : 0;
            }
            return new WordVector(
                    words,
                    rows,
                    Bits.and(arguments[0].flat().validity(), arguments[1].flat().validity(), rows));
        }
    }

    /// Equality under which null is a value like any other.
    private record NullSafe(Kernel equality) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            Instance instance = equality.open(call, partition);
            return (arguments, rows) -> {
                WordVector equal = instance.apply(arguments, rows).asWords();
                if (!equal.mayHaveNulls()) return equal;
                long[] words = Arrays.copyOf(equal.words(), rows);
                for (int row = 0; row < rows; row++) {
                    if (equal.isNull(row)) words[row] = arguments[0].isNull(row) && arguments[1].isNull(row) ? 1 : 0;
                }
                return new WordVector(words, rows, null);
            };
        }

        @Override
        public boolean strict() {
            return false;
        }

        @Override
        public boolean canFail() {
            return false;
        }
    }
}
