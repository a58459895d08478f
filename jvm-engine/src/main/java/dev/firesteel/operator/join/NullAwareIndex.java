package dev.firesteel.operator.join;

import dev.firesteel.expression.Evaluator;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;

/// The index of `NOT IN`, where a null on either side matches everything. Only whether a row has a match is asked, so
/// one candidate is enough for such a row.
final class NullAwareIndex implements JoinIndex {
    private final JoinSpec spec;
    private final HashIndex values;
    /// The order of `values`, and then one more row: one with a null key if there is such a row.
    private final int[] order;

    private final boolean hasNull;

    /// @param keys at least one row
    NullAwareIndex(JoinSpec spec, Batch keys) {
        this.spec = spec;
        values = new HashIndex(spec, keys);
        int nullRow = 0;
        while (nullRow < keys.size() && !keys.column(0).isNull(nullRow)) nullRow++;
        hasNull = nullRow < keys.size();
        order = Arrays.copyOf(values.order(), values.order().length + 1);
        order[order.length - 1] = hasNull ? nullRow : 0;
    }

    @Override
    public int[] order() {
        return order;
    }

    @Override
    public boolean exact() {
        return values.exact();
    }

    @Override
    public Function<Batch, Hits> open() {
        Function<Batch, Hits> equal = values.open();
        Evaluator key = Evaluator.of(spec.probeKeys().getFirst(), spec.probe(), 0);
        return batch -> {
            Hits found = equal.apply(batch);
            Vector keys = key.evaluate(batch);
            if (!hasNull && !keys.mayHaveNulls()) return found;
            Hits hits = Hits.withRoom(batch.size());
            for (int row = 0, hit = 0; row < batch.size(); row++) {
                if (hasNull || keys.isNull(row)) hits.add(row, order.length - 1, order.length);
                else if (hit < found.count && found.rows[hit] == row) hits.add(row, found.from[hit], found.to[hit++]);
            }
            return hits;
        };
    }
}
