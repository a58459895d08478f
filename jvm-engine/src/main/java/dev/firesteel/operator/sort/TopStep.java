package dev.firesteel.operator.sort;

import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.BatchBuilder;
import java.util.ArrayList;
import java.util.List;

/// The first `count` rows of a task in some order. Once it has that many, a glance at the first key rejects most
/// others.
public record TopStep(RowOrder order, int count) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        Reservation memory = task.reserve();
        return new Operator() {
            private final List<Batch> held = new ArrayList<>();
            private long heldRows;
            private long worstPrefix = Long.MAX_VALUE;

            @Override
            public boolean push(Batch batch) {
                long[] prefixes = order.prefixes(batch);
                int[] rows = new int[batch.size()];
                int passed = 0;
                for (int row = 0; row < rows.length; row++) {
                    rows[passed] = row;
                    passed += prefixes[row] <= worstPrefix ? 1 : 0;
                }
                if (passed == 0) return true;
                hold(batch.take(rows, passed));
                if (heldRows >= 2L * count) trim();
                return true;
            }

            @Override
            public void finish() {
                if (heldRows > 0) next.pushInSlices(order.sort(held, count));
            }

            private void trim() {
                Batch best = order.sort(held, count);
                worstPrefix = order.prefixes(best)[count - 1];
                held.clear();
                heldRows = 0;
                memory.close();
                hold(best);
            }

            private void hold(Batch batch) {
                held.add(BatchBuilder.compact(order.types(), batch));
                heldRows += batch.size();
                memory.forceResize(memory.bytes() + 2 * held.getLast().retainedBytes());
            }
        };
    }
}
