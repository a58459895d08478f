package dev.firesteel.operator.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.Expression;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.group.GroupTable;
import java.util.function.BiFunction;

/// Distinct keys, and every aggregate's state for each.
final class Groups {
    private final GroupTable table;
    private final Accumulator[] accumulators;

    Groups(Aggregation aggregation) {
        table = new GroupTable(Expression.types(aggregation.keys()));
        accumulators = aggregation.newAccumulators();
        grow();
    }

    int size() {
        return table.size();
    }

    Accumulator[] accumulators() {
        return accumulators;
    }

    /// The group of each row, for which the accumulators then have room.
    int[] assign(Batch keys) {
        int[] groups = table.assign(keys.columns(), keys.size());
        grow();
        return groups;
    }

    /// The keys and states. Nothing may be added afterwards.
    Batch states() {
        return keysAnd(Accumulator::states);
    }

    /// The keys and results. Nothing may be added afterwards.
    Batch results() {
        return keysAnd(Accumulator::results);
    }

    /// What to reserve: arrays double as they grow, and results are made beside the states.
    long neededBytes() {
        long bytes = table.retainedBytes();
        for (Accumulator accumulator : accumulators) bytes += accumulator.retainedBytes();
        return 2 * bytes;
    }

    private void grow() {
        for (Accumulator accumulator : accumulators) accumulator.grow(size());
    }

    private Batch keysAnd(BiFunction<Accumulator, Integer, Vector> column) {
        Vector[] values = new Vector[accumulators.length];
        for (int at = 0; at < values.length; at++) values[at] = column.apply(accumulators[at], size());
        return new Batch(table.keys(), size()).append(values);
    }
}
