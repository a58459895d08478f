package dev.firesteel.operator.row;

import dev.firesteel.operator.KeyFilter;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;

/// Drops rows that a later join would drop, for as long as that is a good part of them.
public record RuntimeFilterStep(int column, KeyFilter keys) implements Step {
    private static final long TRIAL_ROWS = 4L * Batch.ROWS;
    private static final double USELESS_PASS_RATE = 0.7;

    @Override
    public Operator open(TaskContext task, Operator next) {
        return new Operator() {
            private long tested;
            private long passed;

            @Override
            public boolean push(Batch batch) {
                if (tested > TRIAL_ROWS && passed > USELESS_PASS_RATE * tested) return next.push(batch);
                int[] rows = Rows.fill(0, batch.size());
                int count = keys.narrow(batch.column(column), rows);
                tested += batch.size();
                passed += count;
                return next.push(count == batch.size() ? batch : batch.take(rows, count));
            }
        };
    }
}
