package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// How the user wants the nearest join above to treat `child`.
public record Hint(Kind kind, LogicalPlan child) implements LogicalPlan {
    /// In order of precedence.
    public enum Kind {
        BROADCAST,
        MERGE,
        SHUFFLE_HASH,
        SHUFFLE_REPLICATE_NL,
        /// Some keys are much more common than others.
        SKEW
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
    public Hint withChildren(List<LogicalPlan> inputs) {
        return new Hint(kind, inputs.getFirst());
    }

    @Override
    public Hint rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return this;
    }
}
