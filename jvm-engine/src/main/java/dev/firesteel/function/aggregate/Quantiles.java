package dev.firesteel.function.aggregate;

import dev.firesteel.config.Keys;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.SortKey;
import dev.firesteel.function.Binder;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.function.collection.Reordering;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import dev.firesteel.vector.ArrayBuilder;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordBuilder;
import dev.firesteel.vector.WordVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Percentiles, which are exact: they are read from a group's collected values.
///
/// @param fractions one for a single result
/// @param interpolates whether a result may lie between two values
/// @param descending whether fractions count from the greatest value
record Quantiles(List<Double> fractions, boolean interpolates, boolean descending) implements VectorKernel {
    @Binder(
            name = {"percentile", "median"},
            kind = FunctionKind.AGGREGATE)
    static Expression percentile(Invocation written) {
        Invocation call = written.name().equals("median")
                ? written.withArguments(written.arity(1).argument(0), Literal.of(0.5))
                : written.arity(2, 3);
        return of(call, exact(call, 0), 1, true, false);
    }

    @Binder(
            name = {"percentile_cont", "percentile_disc"},
            kind = FunctionKind.AGGREGATE)
    static Expression withinGroup(Invocation written) {
        written.settings().requireDefault(Keys.LEGACY_PERCENTILE);
        SortKey key = OrderedAggregates.soleKey(written.arity(1));
        Invocation call = written.withArguments(key.value(), written.argument(0));
        return of(call, exact(call, 0), 1, call.name().endsWith("cont"), !key.ascending());
    }

    /// An exact answer is within any accuracy.
    @Binder(
            name = {"percentile_approx", "approx_percentile"},
            kind = FunctionKind.AGGREGATE)
    static Expression approximate(Invocation written) {
        Invocation call = written.withDefaults(2, Literal.of(10_000));
        if (!call.type(2).isIntegral()) throw call.wrongType(2, "INT");
        if (!(call.constant(2, Atomic.LONG).value() instanceof Long accuracy)
                || accuracy < 1
                || accuracy > Integer.MAX_VALUE)
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the accuracy must be a positive INT");
        DataType type = call.type(0);
        Expression value = type.isNumeric() || type.isDateTime() || type.isAnsiInterval()
                ? call.argument(0)
                : call.argument(0, Atomic.DOUBLE);
        return of(call.withArguments(value, call.argument(1)), value, 1, false, false);
    }

    private static Expression exact(Invocation call, int index) {
        return switch (call.type(index)) {
            case DayTimeType _ -> Casts.coerce(call.argument(index), DayTimeType.FULL, call.settings());
            case YearMonthType _ -> Casts.coerce(call.argument(index), YearMonthType.FULL, call.settings());
            default -> call.argument(index, Atomic.DOUBLE);
        };
    }

    private static Expression of(
            Invocation call, Expression value, int fractionIndex, boolean interpolates, boolean descending) {
        boolean several = call.type(fractionIndex) instanceof ArrayType;
        Object given = call.constant(fractionIndex, several ? new ArrayType(Atomic.DOUBLE, true) : Atomic.DOUBLE)
                .value();
        List<Double> fractions = new ArrayList<>();
        for (Object each : given instanceof List<?> list ? list : Collections.singletonList(given)) {
            if (!(each instanceof Double fraction))
                throw call.mismatch("UNEXPECTED_NULL", "a percentage cannot be null");
            if (!(fraction >= 0 && fraction <= 1))
                throw call.mismatch("VALUE_OUT_OF_RANGE", "a percentage lies between 0 and 1");
            fractions.add(fraction);
        }
        Expression values = call.size() < 3
                ? call.call("collect_list", value)
                : call.call(
                        "flatten",
                        call.call(
                                "collect_list",
                                call.call("array_compact", call.call("array_repeat", value, frequency(call)))));
        Expression sorted = Reordering.sorted(call.named("sort_array"), values, !descending, true);
        return call.kernel(
                new Quantiles(fractions, interpolates, descending),
                several ? new ArrayType(value.type(), false) : value.type(),
                true,
                List.of(sorted));
    }

    private static Expression frequency(Invocation call) {
        if (!call.type(2).isIntegral()) throw call.wrongType(2, "INTEGRAL");
        return call.method("$frequency", Atomic.INT, call.argument(2));
    }

    @Scalar(name = "$frequency", canFail = true)
    static int checkedFrequency(long frequency) {
        if (frequency < 0) throw OrderedAggregates.NEGATIVE_FREQUENCY.with("frequency", frequency);
        return Rows.checkedSize(frequency);
    }

    @Override
    public Vector apply(Call call, Vector[] arguments, int rows) {
        ArrayVector groups = arguments[0].asArrays();
        WordVector values = groups.elements().asWords();
        boolean floating = call.argument(0).type().elementType().isFloating();
        VectorBuilder results = VectorBuilder.of(call.type(), rows);
        WordBuilder words = (WordBuilder) (results instanceof ArrayBuilder arrays ? arrays.elements() : results);
        for (int row = 0; row < rows; row++) {
            int count = groups.length(row);
            if (count == 0 || fractions.isEmpty()) {
                results.appendNull();
                continue;
            }
            for (double fraction : fractions) {
                double place = interpolates ? fraction * (count - 1) : Math.max(0, Math.ceil(fraction * count) - 1);
                int below = groups.starts()[row] + (int) place;
                double beyond = place - Math.floor(place);
                if (beyond == 0 || values.get(below) == values.get(below + 1)) words.append(values, below);
                else if (floating)
                    words.appendDouble((Math.ceil(place) - place) * values.getDouble(below)
                            + beyond * values.getDouble(below + 1));
                else words.append((long) ((1 - beyond) * values.get(below) + beyond * values.get(below + 1)));
            }
            if (results instanceof ArrayBuilder arrays) arrays.endRow();
        }
        return results.build();
    }
}
