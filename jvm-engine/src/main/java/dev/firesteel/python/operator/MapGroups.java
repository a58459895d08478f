package dev.firesteel.python.operator;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hands a function each group of rows, or pair of groups. For a table function without keys, a group is a partition.
///
/// A worker is sent three or four batches for each chunk of groups: their keys; whether each is complete, and where
/// it ends on each side; and the rows of each side.
///
/// @param keys rows that are equal in these must be neighbours
/// @param sides one, or two for a cogroup
/// @param side for a cogroup, the column that says which side a row is of
/// @param kept see [PythonMap]
public record MapGroups(
        PythonFunction function,
        List<Attribute> inputs,
        List<Attribute> keys,
        List<Arguments> sides,
        @Nullable Attribute side,
        List<Attribute> kept,
        boolean outer)
        implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        return new GroupOperator(this, task, next);
    }

    @Override
    public boolean observesPartitions() {
        return function.observesPartitions() || keys.isEmpty();
    }
}
