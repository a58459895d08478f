package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// At most `count` rows of `child`, after the first `offset`.
public record Limit(long offset, long count, LogicalPlan child) implements LogicalPlan {
    public Limit {
        if (offset < 0 || count < 0) throw new IllegalArgumentException("unchecked limit: " + offset + ", " + count);
    }

    /// The count of an `OFFSET` that has no `LIMIT`.
    public static final long ALL = Long.MAX_VALUE;

    /// How many of the child's rows are needed.
    public long end() {
        return count > ALL - offset ? ALL : offset + count;
    }

    @Override
    public List<Attribute> output() {
        return child.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Limit withChildren(List<LogicalPlan> inputs) {
        return new Limit(offset, count, inputs.getFirst());
    }

    @Override
    public Limit rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return this;
    }
}
