package dev.firesteel.operator.join;

import dev.firesteel.vector.Batch;
import java.util.function.Function;

/// Every built row is a candidate.
record NoIndex(int[] order) implements JoinIndex {
    @Override
    public boolean exact() {
        return false;
    }

    @Override
    public boolean unique() {
        return order.length == 1;
    }

    @Override
    public Function<Batch, Hits> open() {
        return batch -> {
            Hits hits = Hits.withRoom(batch.size());
            for (int row = 0; row < batch.size(); row++) hits.add(row, 0, order.length);
            return hits;
        };
    }
}
