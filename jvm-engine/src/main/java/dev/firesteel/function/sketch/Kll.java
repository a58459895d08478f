package dev.firesteel.function.sketch;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.aggregate.Summary;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Binary;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllLongsSketch;
import org.apache.datasketches.kll.KllSketch;
import org.jspecify.annotations.Nullable;

/// KLL sketches of quantiles. The library has a class for each type of value, and they share no methods for values.
///
/// @param size 0 to take that of the first sketch
/// @param ofSketches whether the values are sketches themselves
record Kll(Atomic type, int size, boolean ofSketches) implements Summary<Kll.State> {
    private static final int DEFAULT_SIZE = 200;

    /// Holds the sketch once its size is known.
    static final class State {
        @Nullable
        KllSketch sketch;
    }

    @Binder(
            name = {
                "kll_sketch_agg_bigint",
                "kll_sketch_agg_float",
                "kll_sketch_agg_double",
                "kll_merge_agg_bigint",
                "kll_merge_agg_float",
                "kll_merge_agg_double"
            },
            kind = FunctionKind.AGGREGATE)
    static Expression aggregate(Invocation call) {
        Atomic type = typeOf(call.arity(1, 2));
        boolean merges = call.name().contains("merge");
        boolean fits = merges
                ? call.type(0) == Atomic.BINARY
                : type == Atomic.LONG
                        ? call.type(0).isIntegral()
                        : call.type(0) == type || call.type(0) == Atomic.FLOAT;
        if (!fits) throw call.wrongType(0, merges ? "BINARY" : type.sql());
        int size = call.size() > 1 ? Sketches.size(call, 1, 8, 65_535, "KLL_SKETCH_K_OUT_OF_RANGE") : 0;
        return call.aggregate(new Kll(type, size, merges), Atomic.BINARY, false, call.argument(0));
    }

    @Binder(
            name = {
                "kll_sketch_merge_bigint",
                "kll_sketch_merge_float",
                "kll_sketch_merge_double",
                "kll_sketch_get_n_bigint",
                "kll_sketch_get_n_float",
                "kll_sketch_get_n_double",
                "kll_sketch_to_string_bigint",
                "kll_sketch_to_string_float",
                "kll_sketch_to_string_double",
                "kll_sketch_get_quantile_bigint",
                "kll_sketch_get_quantile_float",
                "kll_sketch_get_quantile_double",
                "kll_sketch_get_rank_bigint",
                "kll_sketch_get_rank_float",
                "kll_sketch_get_rank_double"
            })
    static Expression query(Invocation call) {
        Atomic type = typeOf(call);
        Question question = Question.valueOf(call.name()
                .substring("kll_sketch_".length(), call.name().lastIndexOf('_'))
                .toUpperCase(Locale.ROOT));
        call.arity(question == Question.GET_N || question == Question.TO_STRING ? 1 : 2);
        List<Expression> operands = new ArrayList<>(List.of(call.argument(0, Atomic.BINARY)));
        boolean several = call.size() > 1 && call.type(1) instanceof ArrayType;
        DataType asked =
                question == Question.MERGE ? Atomic.BINARY : question == Question.GET_RANK ? type : Atomic.DOUBLE;
        if (call.size() > 1)
            operands.add(
                    question == Question.MERGE
                            ? call.argument(1, asked)
                            : call.constant(1, several ? new ArrayType(asked, true) : asked));
        DataType answer = switch (question) {
            case MERGE -> Atomic.BINARY;
            case GET_N -> Atomic.LONG;
            case TO_STRING -> Atomic.STRING;
            case GET_QUANTILE -> type;
            case GET_RANK -> Atomic.DOUBLE;
        };
        return call.kernel(
                new Query(new Kll(type, 0, true), question),
                several ? new ArrayType(answer, false) : answer,
                operands.stream().anyMatch(Expression::nullable),
                operands);
    }

    private static Atomic typeOf(Invocation call) {
        return call.name().endsWith("bigint")
                ? Atomic.LONG
                : call.name().endsWith("float") ? Atomic.FLOAT : Atomic.DOUBLE;
    }

    @Override
    public State empty() {
        return new State();
    }

    @Override
    public void add(State state, FlatVector values, DataType given, int row) {
        if (ofSketches) merge(state, values.asBytes().getBytes(row));
        else if (type == Atomic.LONG)
            ((KllLongsSketch) sketchOf(state, DEFAULT_SIZE))
                    .update(values.asWords().get(row));
        else if (type == Atomic.FLOAT)
            ((KllFloatsSketch) sketchOf(state, DEFAULT_SIZE))
                    .update((float) values.asWords().getDouble(row));
        else
            ((KllDoublesSketch) sketchOf(state, DEFAULT_SIZE))
                    .update(values.asWords().getDouble(row));
    }

    @Override
    public void merge(State state, byte[] stored) {
        KllSketch other = read(stored);
        sketchOf(state, other.getK()).merge(other);
    }

    @Override
    public byte[] store(State state) {
        KllSketch sketch = sketchOf(state, DEFAULT_SIZE);
        return type == Atomic.LONG
                ? ((KllLongsSketch) sketch).toByteArray()
                : type == Atomic.FLOAT
                        ? ((KllFloatsSketch) sketch).toByteArray()
                        : ((KllDoublesSketch) sketch).toByteArray();
    }

    @Override
    public long bytesOfOne() {
        return 24L * Math.max(size, DEFAULT_SIZE);
    }

    private KllSketch sketchOf(State state, int otherwise) {
        int k = size == 0 ? otherwise : size;
        if (state.sketch == null)
            state.sketch = type == Atomic.LONG
                    ? KllLongsSketch.newHeapInstance(k)
                    : type == Atomic.FLOAT ? KllFloatsSketch.newHeapInstance(k) : KllDoublesSketch.newHeapInstance(k);
        return state.sketch;
    }

    private KllSketch read(byte[] bytes) {
        return Sketches.open(
                "KLL_INVALID_INPUT_SKETCH_BUFFER",
                bytes,
                memory -> type == Atomic.LONG
                        ? KllLongsSketch.heapify(memory)
                        : type == Atomic.FLOAT ? KllFloatsSketch.heapify(memory) : KllDoublesSketch.heapify(memory));
    }

    private enum Question {
        MERGE,
        GET_N,
        TO_STRING,
        GET_QUANTILE,
        GET_RANK
    }

    private record Query(Kll family, Question question) implements VectorKernel {
        @Override
        public Vector apply(Call call, Vector[] arguments, int rows) {
            return Values.vector(
                    call.type(),
                    IntStream.range(0, rows)
                            .mapToObj(row -> {
                                List<@Nullable Object> given =
                                        Values.row(new Batch(arguments, rows), Expression.types(call.children()), row);
                                return given.getFirst() instanceof Binary sketch
                                                && given.getLast() instanceof Object last
                                        ? answer(family.read(sketch.bytes()), last)
                                        : null;
                            })
                            .toList());
        }

        private Object answer(KllSketch sketch, @Nullable Object asked) {
            if (asked instanceof List<?> several)
                return several.stream().map(each -> answer(sketch, each)).toList();
            if (question == Question.GET_N) return sketch.getN();
            if (question == Question.TO_STRING) return sketch.toString();
            if (asked instanceof Binary other) {
                State both = new State();
                both.sketch = sketch;
                family.merge(both, other.bytes());
                return new Binary(family.store(both));
            }
            if (sketch.isEmpty()) throw Sketches.error("KLL_INVALID_INPUT_SKETCH_BUFFER", "The sketch is empty.");
            boolean ranks = question == Question.GET_RANK;
            if (!(asked instanceof Number number)
                    || !(ranks || (number.doubleValue() >= 0 && number.doubleValue() <= 1)))
                throw Sketches.error("KLL_SKETCH_INVALID_QUANTILE_RANGE", "A rank lies between 0 and 1.");
            if (sketch instanceof KllLongsSketch longs)
                return ranks
                        ? (Object) longs.getRank(number.longValue())
                        : (Object) longs.getQuantile(number.doubleValue());
            if (sketch instanceof KllFloatsSketch floats)
                return ranks ? floats.getRank(number.floatValue()) : floats.getQuantile(number.doubleValue());
            return ranks
                    ? ((KllDoublesSketch) sketch).getRank(number.doubleValue())
                    : ((KllDoublesSketch) sketch).getQuantile(number.doubleValue());
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
