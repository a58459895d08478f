package dev.firesteel.operator.sort;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import dev.firesteel.type.DataType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import dev.firesteel.vector.Ordering;
import dev.firesteel.vector.sort.SortColumn;
import dev.firesteel.vector.sort.Sorter;
import java.util.ArrayList;
import java.util.List;

/// An order of batches by some of their columns.
///
/// @param types of all the columns
/// @param positions of the columns that the order reads
public record RowOrder(List<DataType> types, int[] positions, List<SortColumn> columns) {
    /// @param keys each a column of `input`
    public static RowOrder of(List<SortKey> keys, List<Attribute> input) {
        int[] positions = new int[keys.size()];
        List<SortColumn> columns = new ArrayList<>();
        for (SortKey key : keys) {
            positions[columns.size()] = Evaluator.positionOf((Attribute) key.value(), input);
            columns.add(new SortColumn(key.value().type(), key.ascending(), key.nullsFirst()));
        }
        return new RowOrder(Expression.types(input), positions, columns);
    }

    /// The first `limit` rows of the batches, in order. Equal rows keep the order in which they are given.
    public Batch sort(List<Batch> batches, long limit) {
        Batch all = batches.size() == 1 ? batches.getFirst() : BatchBuilder.concat(types, batches);
        int[] rows = Sorter.sort(columns, all.select(positions).columns(), all.size());
        return all.take(rows, (int) Math.min(limit, all.size()));
    }

    public Ordering.RowComparator comparator(Batch left, Batch right) {
        return SortColumn.comparator(
                columns,
                left.select(positions).columns(),
                right.select(positions).columns());
    }

    /// See [SortColumn#prefixes].
    public long[] prefixes(Batch batch) {
        return columns.getFirst().prefixes(batch.column(positions[0]));
    }
}
