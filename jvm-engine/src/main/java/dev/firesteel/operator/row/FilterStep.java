package dev.firesteel.operator.row;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Selector;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import java.util.List;

/// Keeps the rows for which a condition is true.
public record FilterStep(Expression condition, List<Attribute> input) implements Step {
    @Override
    public Operator open(TaskContext task, Operator next) {
        Selector selector = new Selector(condition, input, task.partition());
        return batch -> next.push(selector.filter(batch));
    }

    @Override
    public boolean observesPartitions() {
        return !condition.deterministic();
    }
}
