package dev.firesteel.operator.aggregate;

import dev.firesteel.expression.Accumulator;
import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.Projection;
import dev.firesteel.expression.Selector;
import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Rows;
import dev.firesteel.vector.Vector;
import org.jspecify.annotations.Nullable;

/// Reduces a task's rows to states. It never spills: when its table is full it sends the states on and starts again,
/// and while nearly every key is new it does without a table.
final class PartialAggregator implements Operator {
    private static final int MAX_GROUPS = 1 << 19;
    /// The table is judged once it has this many groups.
    private static final int TRIAL_GROUPS = 1 << 16;
    /// With more groups than this for each row so far, even a full table would hardly reduce the rows.
    private static final double USELESS_RATIO = 0.95;
    /// How many rows pass without a table before it gets another trial.
    private static final long PASSING_ROWS = 32L * TRIAL_GROUPS;

    private final Aggregation aggregation;
    private final Operator next;
    private final Reservation memory;
    private final Projection keys;
    private final Projection[] arguments;
    private final @Nullable Selector[] filters;
    private Groups groups;
    private long rowsInTable;
    private long rowsToPass;

    PartialAggregator(Aggregation aggregation, TaskContext task, Operator next) {
        this.aggregation = aggregation;
        this.next = next;
        memory = task.reserve();
        keys = new Projection(aggregation.keys(), aggregation.input(), task.partition());
        arguments = new Projection[aggregation.calls().size()];
        filters = new Selector[arguments.length];
        for (int at = 0; at < arguments.length; at++) {
            AggregateCall call = aggregation.calls().get(at);
            arguments[at] = new Projection(call.arguments(), aggregation.input(), task.partition());
            if (!call.filter().equals(Literal.TRUE)) {
                filters[at] = new Selector(call.filter(), aggregation.input(), task.partition());
            }
        }
        groups = new Groups(aggregation);
    }

    @Override
    public boolean push(Batch batch) {
        if (rowsToPass > 0) return pass(batch);
        add(groups.accumulators(), groups.assign(keys.apply(batch)), batch);
        rowsInTable += batch.size();
        int size = groups.size();
        if (size >= TRIAL_GROUPS && size > USELESS_RATIO * rowsInTable) rowsToPass = PASSING_ROWS;
        if (rowsToPass > 0 || size >= MAX_GROUPS || !memory.tryResize(groups.neededBytes())) finish();
        return true;
    }

    @Override
    public void finish() {
        if (rowsInTable > 0) next.pushInSlices(groups.states());
        groups = new Groups(aggregation);
        rowsInTable = 0;
        memory.close();
    }

    /// Makes each row a group of its own.
    private boolean pass(Batch batch) {
        int size = batch.size();
        rowsToPass -= size;
        Accumulator[] accumulators = aggregation.newAccumulators();
        for (Accumulator accumulator : accumulators) accumulator.grow(size);
        add(accumulators, Rows.range(0, size), batch);
        Vector[] states = new Vector[accumulators.length];
        for (int at = 0; at < states.length; at++) states[at] = accumulators[at].states(size);
        return next.push(keys.apply(batch).append(states));
    }

    private void add(Accumulator[] accumulators, int[] rowGroups, Batch batch) {
        for (int at = 0; at < accumulators.length; at++) {
            Selector filter = filters[at];
            if (filter == null) {
                accumulators[at].add(rowGroups, arguments[at].apply(batch).columns(), batch.size());
                continue;
            }
            int[] rows = Rows.fill(0, batch.size());
            int count = filter.narrow(batch, rows, batch.size());
            if (count == 0) continue;
            Vector[] values = arguments[at].apply(batch.take(rows, count)).columns();
            accumulators[at].add(Rows.gather(rowGroups, rows, count), values, count);
        }
    }
}
