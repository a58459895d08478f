package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// The rows of `anchor`, then those of `step` over the previous round's rows, until a round has none.
///
/// @param id that of the [WorkingTable] in `step`
/// @param maxRounds how many rounds may run before the query fails
public record RecursiveUnion(long id, int maxRounds, List<Attribute> output, LogicalPlan anchor, LogicalPlan step)
        implements LogicalPlan {
    @Override
    public List<LogicalPlan> children() {
        return List.of(anchor, step);
    }

    @Override
    public RecursiveUnion withChildren(List<LogicalPlan> inputs) {
        return new RecursiveUnion(id, maxRounds, output, inputs.getFirst(), inputs.getLast());
    }

    @Override
    public RecursiveUnion rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new RecursiveUnion(id, maxRounds, LogicalPlan.map(output, define), anchor, step);
    }
}
