package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// The rows of the previous round of the [RecursiveUnion] with this id.
public record WorkingTable(long id, List<Attribute> output) implements LogicalPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public WorkingTable withChildren(List<LogicalPlan> inputs) {
        return this;
    }

    @Override
    public WorkingTable rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new WorkingTable(id, LogicalPlan.map(output, define));
    }
}
