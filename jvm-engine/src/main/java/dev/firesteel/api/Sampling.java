package dev.firesteel.api;

import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The methods of a [Dataset] that choose rows at random. Without a seed, each picks one when it is called.
public final class Sampling implements InSession {
    private final Dataset frame;

    Sampling(Dataset frame) {
        this.frame = frame;
    }

    @Override
    public SparkSession sparkSession() {
        return frame.sparkSession();
    }

    public Dataset sample(boolean withReplacement, double fraction, @Nullable Long seed) {
        if (withReplacement) ApiErrors.require(fraction >= 0, "The fraction", "0 or more", fraction);
        else requireFraction(fraction);
        return sparkSession()
                .frame(new Relation.Sample(frame.resolved(), 0, fraction, withReplacement, orRandom(seed)));
    }

    /// Samples the rows in which `column` is `strata[i]` at the rate `fractions[i]`, and leaves out all others.
    public Dataset sampleBy(Column column, List<Column> strata, List<Double> fractions, @Nullable Long seed) {
        fractions.forEach(Sampling::requireFraction);
        Column rate = Column.when(
                strata.stream()
                        .map(stratum -> Column.call("<=>", column, stratum))
                        .toList(),
                fractions.stream().map(Column::lit).toList(),
                Column.lit(0.0));
        return frame.filter(Column.call("<", Column.call("rand", Column.lit(orRandom(seed))), rate));
    }

    /// Each part makes the same draws and keeps its own range of them.
    public List<Dataset> randomSplit(List<Double> weights, @Nullable Long seed) {
        double total = weights.stream().reduce(0.0, Double::sum);
        boolean valid = total > 0 && weights.stream().allMatch(weight -> weight >= 0);
        ApiErrors.require(valid, "The weights", "0 or more, and not all 0", weights);
        Relation ordered = inRepeatableOrder().resolved();
        long shared = orRandom(seed);
        List<Dataset> parts = new ArrayList<>();
        double lower = 0;
        for (double weight : weights) {
            double upper = lower + weight / total;
            parts.add(sparkSession().frame(new Relation.Sample(ordered, lower, upper, false, shared)));
            lower = upper;
        }
        return parts;
    }

    /// The parts are disjoint only if each meets the rows in the same order.
    private Dataset inRepeatableOrder() {
        List<DataType> types = frame.schema().fieldTypes();
        List<Column> keys = IntStream.range(0, types.size())
                .filter(at -> !types.get(at).contains(Sampling::hasNoOrder))
                .mapToObj(Column::at)
                .toList();
        return keys.isEmpty() ? frame : frame.sortWithinPartitions(keys);
    }

    private static boolean hasNoOrder(DataType type) {
        return type instanceof MapType || type == Atomic.VARIANT || type == Atomic.CALENDAR_INTERVAL;
    }

    private static void requireFraction(double fraction) {
        ApiErrors.require(fraction >= 0 && fraction <= 1, "A fraction", "between 0 and 1", fraction);
    }

    private static long orRandom(@Nullable Long seed) {
        return seed == null ? ThreadLocalRandom.current().nextLong() : seed;
    }
}
