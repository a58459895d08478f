package dev.firesteel.operator.join;

import dev.firesteel.memory.Reservation;
import dev.firesteel.operator.Handle;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.QueryContext;
import dev.firesteel.operator.RowRange;
import dev.firesteel.operator.Source;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.operator.exchange.Exchange;
import java.util.List;

/// A join's whole build side as one table, which every task probes.
///
/// @param rows from which an executor builds its own
public record SharedTable(JoinTable table, Reservation memory, JoinSpec spec, Handle<Exchange> rows)
        implements QueryContext.Held {
    @Override
    public void close() {
        memory.close();
    }

    /// The step that probes it.
    public record Probe(Handle<SharedTable> handle) implements Step {
        @Override
        public Operator open(TaskContext task, Operator next) {
            return new Prober(task.query().get(handle).table, new Passes(), task, next);
        }
    }

    /// The rows that the table adds to the result once all probing is over.
    public record Tracked(Handle<SharedTable> handle, int rows, int partitions) implements Source {
        @Override
        public List<RowRange> morsels() {
            return RowRange.split(rows, partitions);
        }

        @Override
        public Reader open(TaskContext task) {
            JoinTable table = task.query().get(handle).table;
            return (morsel, next) ->
                    table.pushTracked((int) ((RowRange) morsel).from(), (int) ((RowRange) morsel).to(), next);
        }
    }
}
