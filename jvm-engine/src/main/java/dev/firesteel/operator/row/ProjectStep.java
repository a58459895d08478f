package dev.firesteel.operator.row;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Projection;
import dev.firesteel.operator.Operator;
import dev.firesteel.operator.Step;
import dev.firesteel.operator.TaskContext;
import java.util.List;

/// Computes each of some lists of columns for every row: one list for a projection, several for grouping sets.
public record ProjectStep(List<List<Expression>> projections, List<Attribute> input) implements Step {
    public static ProjectStep of(List<? extends Expression> columns, List<Attribute> input) {
        return new ProjectStep(List.of(List.copyOf(columns)), input);
    }

    @Override
    public Operator open(TaskContext task, Operator next) {
        Projection[] all = new Projection[projections.size()];
        for (int at = 0; at < all.length; at++) all[at] = new Projection(projections.get(at), input, task.partition());
        return batch -> {
            for (Projection projection : all) {
                if (!next.push(projection.apply(batch))) return false;
            }
            return true;
        };
    }

    @Override
    public boolean observesPartitions() {
        for (List<Expression> columns : projections) {
            for (Expression column : columns) {
                if (!column.deterministic()) return true;
            }
        }
        return false;
    }
}
