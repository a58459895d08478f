package dev.firesteel.function.predicate;

import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Or;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `value IN (a, b, ...)`. Constants are looked up in a hash table; other candidates are compared one by one.
final class InList {
    private InList() {}

    @Binder(name = "in")
    static Expression in(Invocation call) {
        if (call.arity(1, Integer.MAX_VALUE).size() == 1) return Literal.FALSE;
        boolean structs = call.type(0) instanceof StructType;
        List<Expression> unified =
                structs && Coercion.widerType(Expression.types(call.arguments()), call.settings()) == null
                        ? call.unified(call.arguments().stream()
                                .map(value -> Structs.renamedLike(call.type(0), value, call.settings()))
                                .toList())
                        : call.unified();
        Expression value = unified.getFirst();
        call.requireOrdered(value.type());
        List<Expression> candidates = unified.subList(1, unified.size());
        List<Literal> constants = value.type().isNested() ? null : folded(candidates);
        if (constants == null) {
            return call.reusing(
                    value,
                    candidates,
                    (same, others) -> Or.of(others.stream()
                            .map(other -> call.call("=", same, other))
                            .toList()));
        }
        List<Expression> operands = new ArrayList<>(List.of(call.argument(0)));
        for (Literal constant : constants) {
            Literal narrowed = Comparisons.asTypeOf(call.argument(0), constant, call.settings());
            if (narrowed == null) break;
            operands.add(narrowed);
        }
        if (operands.size() < call.size())
            operands = Stream.concat(Stream.of(value), constants.stream()).toList();
        return call.kernel(Lookup.INSTANCE, Atomic.BOOLEAN, unified.stream().anyMatch(Expression::nullable), operands);
    }

    /// Null unless every candidate is a constant that can be computed now.
    private static @Nullable List<Literal> folded(List<Expression> candidates) {
        try {
            return candidates.stream().allMatch(Evaluator::isConstant)
                    ? candidates.stream().map(Evaluator::fold).toList()
                    : null;
        } catch (QueryException onlyIfARowGetsThere) {
            return null;
        }
    }

    private enum Lookup implements Kernel {
        INSTANCE;

        @Override
        public Instance open(Call call, int partition) {
            List<Object> members = new ArrayList<>();
            for (Expression candidate :
                    call.children().subList(1, call.children().size())) {
                Object member = ((Literal) candidate).value();
                if (member != null) members.add(member);
            }
            DataType type = call.argument(0).type();
            ValueSet set = new ValueSet(type, Values.vector(type, members));
            boolean hasNull = members.size() < call.children().size() - 1;
            return (arguments, rows) -> {
                FlatVector values = arguments[0].flat();
                long[] found = set.find(values, rows);
                long[] validity = values.validity();
                if (hasNull) {
                    long[] hits = new long[Bits.wordsFor(rows)];
                    for (int row = 0; row < rows; row++) hits[row >>> 6] |= found[row] << row;
                    validity = Bits.and(validity, hits, rows);
                }
                return new WordVector(found, rows, validity);
            };
        }

        /// A null candidate does not make a match null.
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
