package dev.firesteel.function.python;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.python.Value.Kind;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.group.GroupTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `in` and look-ups in the sets, lists and dicts that a function has captured.
record Tables(Logic logic) {
    /// @param entries for `among` the members; for `lookup` the keys, and then as many values
    Value apply(String operation, Value key, List<?> entries) {
        int count = operation.equals("among") ? entries.size() : entries.size() / 2;
        List<?> keys = entries.subList(0, count);
        List<Integer> comparable = IntStream.range(0, count)
                .filter(at -> mayEqual(key, Value.constant(keys.get(at))))
                .boxed()
                .toList();
        List<Expression> constants = comparable.stream()
                .map(at -> Value.constant(keys.get(at)).expression())
                .toList();
        if (operation.equals("among")) {
            Expression test = constants.isEmpty()
                    ? Literal.FALSE
                    : logic.call(
                            "in",
                            Stream.concat(Stream.of(key.expression()), constants.stream())
                                    .toArray(Expression[]::new));
            Value found = logic.unlessNone(
                    key, keys.contains(null), new Value(Kind.BOOL, test, Literal.FALSE, key.mayBail()));
            return constants.isEmpty() ? logic.after(key, found) : found;
        }
        List<Value> values = comparable.stream()
                .map(at -> Value.constant(entries.get(count + at)))
                .toList();
        Value forNone = keys.contains(null) ? Value.constant(entries.get(count + keys.indexOf(null))) : Value.BAIL;
        return logic.choose(
                Value.sure(Kind.BOOL, key.none()),
                forNone,
                values.isEmpty() ? Value.BAIL : lookUp(key, constants, values));
    }

    private static boolean mayEqual(Value key, Value member) {
        if (key.kind() != member.kind()
                && key.kind().isNumber()
                && member.kind().isNumber()) throw new Declined("a look-up among numbers of another type");
        if (member.expression() instanceof Literal(Double number, DataType _) && number.isNaN())
            throw new Declined("a look-up among NaN");
        return key.kind() == member.kind() && key.kind() != Kind.NONE;
    }

    private Value lookUp(Value key, List<Expression> keys, List<Value> values) {
        Set<Kind> kinds = values.stream()
                .map(Value::kind)
                .filter(kind -> kind != Kind.NONE)
                .collect(Collectors.toSet());
        boolean mixed = kinds.equals(Set.of(Kind.INT, Kind.FLOAT));
        if (kinds.size() != 1 && !mixed) throw new Declined("a table whose values have different types");
        Kind kind = mixed ? Kind.NUMBER : kinds.iterator().next();
        List<@Nullable Object> sought = keys.stream()
                .<@Nullable Object>map(each -> Evaluator.fold(each).value())
                .toList();
        List<@Nullable Object> results = values.stream()
                .<@Nullable Object>map(each -> Evaluator.fold((mixed ? logic.asExactDouble(each) : each).expression())
                        .value())
                .toList();
        List<Expression> operand = List.of(key.expression());
        Expression none = Literal.FALSE;
        if (values.contains(Value.NONE)) {
            List<@Nullable Object> flags =
                    values.stream().<@Nullable Object>map(Value.NONE::equals).toList();
            none = Coalesce.of(
                    new Call("lookup", new Lookup(sought, flags), operand, Atomic.BOOLEAN, true), Literal.FALSE);
        }
        return new Value(kind, new Call("lookup", new Lookup(sought, results), operand, kind.type, true), none, true);
    }

    /// The value for a key, or null. The keys are distinct, so each is its own group.
    private record Lookup(List<@Nullable Object> keys, List<@Nullable Object> values) implements Kernel {
        /// The table also learns the keys that were not found, and starts afresh after this many.
        private static final int MAX_STRANGERS = 1 << 16;

        @Override
        public Instance open(Call call, int partition) {
            DataType type = call.argument(0).type();
            Vector[] known = {Values.vector(type, keys)};
            FlatVector results = Values.vector(
                    call.type(),
                    Stream.concat(values.stream(), Stream.of((Object) null)).toList());
            return new Instance() {
                private @Nullable GroupTable table;

                @Override
                public Vector apply(Vector[] arguments, int rows) {
                    if (table == null || table.size() > 2 * keys.size() + MAX_STRANGERS) {
                        table = new GroupTable(List.of(type));
                        table.assign(known, keys.size());
                    }
                    int[] groups = table.assign(arguments, rows);
                    int[] ids = new int[rows];
                    for (int row = 0; row < rows; row++) ids[row] = Math.min(groups[row], keys.size());
                    return new DictionaryVector(results, ids, rows);
                }
            };
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return false;
        }
    }
}
