package dev.firesteel.operator.window;

import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.sort.RowOrder;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.group.GroupTable;
import java.util.Arrays;

/// Drops rows that cannot rank among the first `count` of their group, before anything is sorted. It remembers each
/// group's best prefixes so far, and lets pass whatever is no worse than those.
///
/// @param dense whether equal rows count as one
public record GroupTopStep(int[] keys, RowOrder order, int count, boolean dense) implements Step {
    public static final int MAX_COUNT = 128;
    private static final long MAX_ENTRIES = 1 << 21;

    @Override
    public Operator open(TaskContext task, Operator next) {
        GroupTable table =
                new GroupTable(Arrays.stream(keys).mapToObj(order.types()::get).toList());
        Reservation memory = task.reserve();
        return new Operator() {
            private long[] best = {};
            private boolean full;

            @Override
            public boolean push(Batch batch) {
                if (full) return next.push(batch);
                int[] groups = table.assign(batch.select(keys).columns(), batch.size());
                long entries = (long) table.size() * count;
                full = entries > MAX_ENTRIES || !memory.tryResize(table.retainedBytes() + 16 * entries);
                if (full) return next.push(batch);
                int known = best.length;
                if (entries > known) {
                    best = Arrays.copyOf(best, Rows.grown(known, entries));
                    Arrays.fill(best, known, best.length, Long.MAX_VALUE);
                }
                long[] prefixes = order.prefixes(batch);
                int[] rows = new int[batch.size()];
                int passed = 0;
                for (int row = 0; row < rows.length; row++) {
                    int start = groups[row] * count;
                    if (prefixes[row] > best[start + count - 1]) continue;
                    rows[passed++] = row;
                    insert(prefixes[row], start);
                }
                return next.push(batch.take(rows, passed));
            }

            private void insert(long prefix, int start) {
                int at = start;
                while (best[at] < prefix) at++;
                if (dense && best[at] == prefix) return;
                System.arraycopy(best, at, best, at + 1, start + count - 1 - at);
                best[at] = prefix;
            }
        };
    }
}
