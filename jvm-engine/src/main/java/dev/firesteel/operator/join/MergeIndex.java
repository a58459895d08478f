package dev.firesteel.operator.join;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.sort.SortColumn;
import dev.firesteel.vector.sort.Sorter;
import java.util.List;
import java.util.function.Function;

/// The built rows sorted by key, for probing rows that come sorted too: a cursor moves forward through them.
final class MergeIndex implements JoinIndex {
    private final JoinSpec spec;
    private final List<DataType> types;
    private final int[] order;
    private final Batch sortedKeys;

    MergeIndex(JoinSpec spec, Batch keys) {
        this.spec = spec;
        types = Expression.types(spec.buildKeys());
        order = Sorter.sort(types.stream().map(SortColumn::ascending).toList(), keys.columns(), keys.size());
        sortedKeys = keys.take(order, order.length).flat();
    }

    @Override
    public int[] order() {
        return order;
    }

    @Override
    public boolean exact() {
        return true;
    }

    @Override
    public Function<Batch, Hits> open() {
        Projection projection = new Projection(spec.probeKeys(), spec.probe(), 0);
        return new Function<>() {
            private int from;
            private int to;

            @Override
            public Hits apply(Batch batch) {
                Batch keys = projection.apply(batch);
                Ordering.RowComparator comparator = Ordering.comparator(types, sortedKeys.columns(), keys.columns());
                Hits hits = Hits.withRoom(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    if (hasNull(keys, row)) continue;
                    if (from == to || comparator.compare(from, row) != 0) {
                        from = to;
                        while (from < order.length && comparator.compare(from, row) < 0) from++;
                        to = from;
                        while (to < order.length && comparator.compare(to, row) == 0) to++;
                    }
                    hits.add(row, from, to);
                }
                return hits;
            }
        };
    }

    private boolean hasNull(Batch keys, int row) {
        for (int key = 0; key < keys.width(); key++) {
            if (keys.column(key).isNull(row) && !spec.nullSafe().get(key)) return true;
        }
        return false;
    }
}
