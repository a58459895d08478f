package dev.firesteel.operator.sort;

import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;

/// A stable sort of all that a task, or a morsel, pushes.
///
/// @param wholePartitions whether users can see where the sorted rows start again
public record SortStep(RowOrder order, boolean wholePartitions) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        return new ExternalSorter(order, task, next);
    }

    @Override
    public boolean observesPartitions() {
        return wholePartitions;
    }
}
