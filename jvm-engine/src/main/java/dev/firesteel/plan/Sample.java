package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// The rows whose random draw lies between `lower` and `upper`, or with replacement, each row a Poisson number of
/// times.
public record Sample(double lower, double upper, boolean withReplacement, long seed, LogicalPlan child)
        implements LogicalPlan {
    @Override
    public List<Attribute> output() {
        return child.output();
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of(child);
    }

    @Override
    public Sample withChildren(List<LogicalPlan> inputs) {
        return new Sample(lower, upper, withReplacement, seed, inputs.getFirst());
    }

    @Override
    public Sample rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return this;
    }
}
