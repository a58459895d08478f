package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/// One row for each of the child's.
public record Project(List<Assignment> assignments, LogicalPlan child) implements LogicalPlan {
    public Project {
        assignments = List.copyOf(assignments);
    }

    /// Just these columns of `child`, in this order.
    public static Project keeping(Collection<Attribute> columns, LogicalPlan child) {
        return new Project(columns.stream().map(Assignment::keep).toList(), child);
    }

    /// The columns of `child`, and then some more.
    public static Project adding(List<Assignment> more, LogicalPlan child) {
        return new Project(LogicalPlan.concat(keeping(child.output(), child).assignments, more), child);
    }

    @Override
    public List<Attribute> output() {
        return Assignment.columns(assignments);
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Project withChildren(List<LogicalPlan> inputs) {
        return new Project(assignments, inputs.getFirst());
    }

    @Override
    public Project rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Project(Assignment.rewrite(assignments, use, define), child);
    }
}
