package dev.firesteel.source;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PerEntry;
import dev.firesteel.expression.Selector;
import dev.firesteel.operator.KeyFilter;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import java.util.List;

/// Some of a scan's conditions, all on the same columns, and how well they have paid so far.
final class RowTest {
    /// How many rows a join's filter must have seen before it can be given up.
    private static final int TRIAL_ROWS = 8 * Batch.ROWS;

    final int[] columns;
    final Expression condition;
    /// Whether metadata shows that the rows at hand all meet the condition.
    boolean holds;

    private final Selector selector;
    private final List<KeyFilter> keys;

    /// 1 for each entry of the dictionary that passes.
    private final PerEntry<byte[]> verdicts = new PerEntry<>();

    private double seen;
    private double passed;
    private double nanos;

    /// @param keys filters from joins, if there is just one column
    RowTest(Expression condition, List<KeyFilter> keys, List<Attribute> used, List<Attribute> all) {
        this.columns = Evaluator.positionsOf(used, all);
        this.condition = condition;
        this.selector = new Selector(condition, used, 0);
        this.keys = keys;
    }

    /// Whether the rows at hand need the test. A join's filter that passes nearly everything is left to the join.
    boolean isNeeded() {
        return !holds || (!keys.isEmpty() && (seen < TRIAL_ROWS || passed < 0.9 * seen));
    }

    /// The time spent for each row that was ruled out. Tests run in this order.
    double price() {
        return nanos / (seen - passed + 1);
    }

    void record(int rows, int passing, long elapsed) {
        // Old batches fade, since both the data and the speed of compiled code change during a scan.
        double kept = seen > 4 * TRIAL_ROWS ? 0.9 : 1;
        seen = kept * seen + rows;
        passed = kept * passed + passing;
        nanos = kept * nanos + (double) elapsed;
    }

    /// Writes the numbers of the rows that pass to `rows`, and returns how many there are.
    int select(Batch batch, int[] rows) {
        if (columns.length == 1 && batch.column(0) instanceof DictionaryVector picked) {
            byte[] known = verdicts.of(picked, this::verdictsFor);
            if (known != null) return lookUp(known, picked.ids(), batch.size(), rows);
        }
        return evaluate(batch, rows);
    }

    private static int lookUp(byte[] verdicts, int[] ids, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += verdicts[ids[row]];
        }
        return count;
    }

    private int evaluate(Batch batch, int[] rows) {
        int count = batch.size();
        System.arraycopy(Rows.range(0, count), 0, rows, 0, count);
        if (!holds) count = selector.narrow(batch, rows, count);
        for (KeyFilter filter : keys) {
            count = filter.narrow(
                    count == batch.size() ? batch.column(0) : batch.column(0).take(rows, count), rows);
        }
        return count;
    }

    private byte[] verdictsFor(FlatVector entries) {
        int[] passing = new int[entries.size()];
        int count = evaluate(new Batch(new Vector[] {entries}, entries.size()), passing);
        byte[] passes = new byte[entries.size()];
        for (int i = 0; i < count; i++) passes[passing[i]] = 1;
        return passes;
    }
}
