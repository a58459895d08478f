package dev.firesteel.operator.row;

import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import dev.firesteel.vector.Batch;

/// Keeps a task's rows from `offset` up to `end`.
public record LimitStep(long offset, long end) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        return limit(next);
    }

    public Operator limit(Operator next) {
        return new Operator() {
            private long seen;

            @Override
            public boolean push(Batch batch) {
                int from = Math.clamp(offset - seen, 0, batch.size());
                int to = Math.clamp(end - seen, 0, batch.size());
                seen += batch.size();
                return (from >= to || next.push(batch.slice(from, to - from))) && seen < end;
            }
        };
    }
}
