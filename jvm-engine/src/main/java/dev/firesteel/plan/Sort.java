package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.SortKey;
import java.util.List;
import java.util.function.UnaryOperator;

/// A stable sort: of all rows if `global`, else within each partition.
public record Sort(List<SortKey> keys, boolean global, LogicalPlan child) implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return child.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Sort withChildren(List<LogicalPlan> inputs) {
        return new Sort(keys, global, inputs.getFirst());
    }

    @Override
    public Sort rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Sort(SortKey.map(keys, use), global, child);
    }
}
