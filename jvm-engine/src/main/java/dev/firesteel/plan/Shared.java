package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One use of a plan that is computed once for all its uses: those with the same id, which must have equal children.
///
/// @param output this use's own names for the child's columns, by position
public record Shared(long id, List<Attribute> output, LogicalPlan child) implements LogicalPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Shared withChildren(List<LogicalPlan> inputs) {
        return new Shared(id, output, inputs.getFirst());
    }

    @Override
    public Shared rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Shared(id, LogicalPlan.map(output, define), child);
    }

    /// The id stands for the child, which may be large.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shared use && use.id == id && use.output.equals(output);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
