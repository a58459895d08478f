package dev.firesteel.function.collection;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// The functions whose result is some of their arguments' elements.
enum Rearrangement implements VectorKernel {
    ARRAY_DISTINCT("a"),
    ARRAY_UNION("aa"),
    ARRAY_INTERSECT("aa"),
    ARRAY_EXCEPT("aa"),
    ARRAY_COMPACT("a"),
    ARRAY_REMOVE("av"),
    ARRAY_INSERT("av-"),
    ARRAY_REPEAT("v-"),
    SLICE("a-");

    /// See [Pool#Pool].
    private final String pooled;

    Rearrangement(String pooled) {
        this.pooled = pooled;
    }

    @Binder(name = {"array_union", "array_intersect", "array_except"})
    static Expression ofSets(Invocation call) {
        List<Expression> arrays = Operands.alike(call);
        boolean left = Operands.arrayType(arrays.getFirst()).containsNull();
        boolean right = Operands.arrayType(arrays.getLast()).containsNull();
        Rearrangement kind = named(call);
        return kind.call(
                call,
                new ArrayType(
                        arrays.getFirst().type().elementType(),
                        kind == ARRAY_UNION ? left || right : left && (right || kind == ARRAY_EXCEPT)),
                arrays);
    }

    @Binder(name = {"array_distinct", "array_compact"})
    static Expression ofOne(Invocation call) {
        Expression array = Operands.array(call.arity(1), 0);
        if (named(call) == ARRAY_DISTINCT) call.requireOrdered(array.type());
        return named(call)
                .call(
                        call,
                        named(call) == ARRAY_DISTINCT
                                ? array.type()
                                : new ArrayType(array.type().elementType(), false),
                        List.of(array));
    }

    @Binder(name = "array_remove")
    static Expression remove(Invocation call) {
        List<Expression> operands = Operands.withElement(call.arity(2), 1);
        call.requireOrdered(operands.getLast().type());
        return ARRAY_REMOVE.call(call, operands.getFirst().type(), operands);
    }

    @Binder(name = {"array_insert", "array_append", "array_prepend"})
    static Expression insert(Invocation call) {
        boolean placed = call.name().equals("array_insert");
        if (placed) call.settings().requireDefault(Keys.LEGACY_ARRAY_INSERT);
        List<Expression> operands = new ArrayList<>(Operands.withElement(call.arity(placed ? 3 : 2), call.size() - 1));
        operands.add(
                placed ? call.argument(1, Atomic.INT) : Literal.of(call.name().equals("array_append") ? -1 : 1));
        return ARRAY_INSERT.call(call, new ArrayType(operands.get(1).type(), true), operands);
    }

    @Binder(name = "array_repeat")
    static Expression repeat(Invocation call) {
        return ARRAY_REPEAT.call(
                call,
                new ArrayType(call.arity(2).type(0), call.argument(0).nullable()),
                List.of(call.argument(0), call.argument(1, Atomic.INT)));
    }

    @Binder(name = "slice")
    static Expression slice(Invocation call) {
        Expression array = Operands.array(call.arity(3), 0);
        return SLICE.call(
                call, array.type(), List.of(array, call.argument(1, Atomic.INT), call.argument(2, Atomic.INT)));
    }

    private static Rearrangement named(Invocation call) {
        return valueOf(call.name().toUpperCase(Locale.ROOT));
    }

    private Expression call(Invocation call, DataType type, List<Expression> operands) {
        return call.kernel(this, type, Operands.anyNullable(required(operands)), operands);
    }

    /// The operands that make the result null if they are.
    private <T> List<T> required(List<T> operands) {
        return strict()
                ? operands
                : IntStream.range(0, operands.size())
                        .filter(at -> pooled.charAt(at) != 'v')
                        .mapToObj(operands::get)
                        .toList();
    }

    @Override
    public boolean strict() {
        return this != ARRAY_INSERT && this != ARRAY_REPEAT;
    }

    @Override
    public boolean canFail() {
        return this == ARRAY_INSERT || this == SLICE;
    }

    @Override
    public Vector apply(Call call, Vector[] arguments, int rows) {
        Pool pool = new Pool(call.type().elementType(), arguments, pooled);
        return pool.arrays(
                rows, Pool.validity(rows, required(List.of(arguments)).toArray(Vector[]::new)), row -> {
                    switch (this) {
                        case ARRAY_REPEAT -> pool.repeat(pool.start(0, row), pool.word(1, row));
                        case ARRAY_INSERT -> insert(pool, row, pool.word(2, row));
                        case SLICE -> slice(pool, row, pool.word(1, row), pool.word(2, row));
                        default -> filter(pool, row);
                    }
                });
    }

    private void filter(Pool pool, int row) {
        if (this == ARRAY_INTERSECT || this == ARRAY_EXCEPT || this == ARRAY_REMOVE) pool.markAll(1, row);
        for (int argument = 0; argument < (this == ARRAY_UNION ? 2 : 1); argument++) {
            for (int at = pool.start(argument, row); at < pool.end(argument, row); at++) {
                boolean kept = switch (this) {
                    case ARRAY_COMPACT -> !pool.values().isNull(at);
                    case ARRAY_REMOVE -> !pool.isMarked(at, row);
                    case ARRAY_INTERSECT -> pool.isMarked(at, row);
                    default -> pool.mark(at, row);
                };
                if (kept) pool.pick(at);
                if (this == ARRAY_INTERSECT) pool.unmark(at);
            }
        }
    }

    /// A place beyond either end is reached with nulls.
    private static void insert(Pool pool, int row, long position) {
        if (position == 0) throw CollectionErrors.ZERO_INDEX.with();
        int start = pool.start(0, row);
        int length = pool.end(0, row) - start;
        long before = position > 0 ? position - 1 : length + position + 1;
        int split = start + Math.clamp(before, 0, length);
        pool.pick(start, split);
        pool.repeat(-1, before - length);
        pool.pick(pool.start(1, row));
        pool.repeat(-1, -before);
        pool.pick(split, start + length);
    }

    private static void slice(Pool pool, int row, long position, long length) {
        if (position == 0) throw CollectionErrors.SLICE_START.with();
        if (length < 0) throw CollectionErrors.SLICE_LENGTH.with("length", length);
        int end = pool.end(0, row);
        long from = position > 0 ? pool.start(0, row) + position - 1 : end + position;
        if (from >= pool.start(0, row) && from < end) pool.pick((int) from, (int) Math.min(end, from + length));
    }
}
