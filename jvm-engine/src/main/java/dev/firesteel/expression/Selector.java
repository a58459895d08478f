package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import java.util.List;

/// Finds the rows for which a condition is true. Each conjunct sees only the rows that passed those before it.
/// Like an [Evaluator], it belongs to one thread.
public final class Selector {
    private final Branch[] conjuncts;
    private int[] passed = new int[0];

    public Selector(Expression condition, List<Attribute> inputs, int partition) {
        conjuncts = Branch.all(And.split(condition), inputs, partition);
    }

    /// The rows that pass.
    public Batch filter(Batch batch) {
        int[] rows = Rows.fill(0, batch.size());
        int count = narrow(batch, rows, batch.size());
        return count == batch.size() ? batch : batch.take(rows, count);
    }

    /// Of the first `count` of the ascending `rows`, moves those that pass to the front, and returns their number.
    public int narrow(Batch batch, int[] rows, int count) {
        if (passed.length < count) passed = new int[count];
        int remaining = count;
        for (int index = 0; index < conjuncts.length && remaining > 0; index++) {
            int kept = Rows.whereTrue(conjuncts[index].evaluate(batch, rows, remaining), passed);
            if (kept == remaining) continue;
            for (int at = 0; at < kept; at++) rows[at] = rows[passed[at]];
            remaining = kept;
        }
        return remaining;
    }
}
