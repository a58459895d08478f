package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// Each of the child's rows once for each row of the generator, followed by that row's columns.
public record Generate(Explode generator, List<Attribute> generated, LogicalPlan child) implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return LogicalPlan.concat(child.output(), generated);
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Generate withChildren(List<LogicalPlan> inputs) {
        return new Generate(generator, generated, inputs.getFirst());
    }

    @Override
    public Generate rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Generate((Explode) use.apply(generator), LogicalPlan.map(generated, define), child);
    }
}
