package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import java.util.List;

/// The first operand that is not null. All have one type, and each sees only the rows still null.
public record Coalesce(List<Expression> children) implements Expression {
    public Coalesce {
        children = List.copyOf(children);
    }

    public static Coalesce of(Expression... operands) {
        return new Coalesce(List.of(operands));
    }

    @Override
    public DataType type() {
        return children.getFirst().type();
    }

    @Override
    public boolean nullable() {
        return children.stream().allMatch(Expression::nullable);
    }

    @Override
    public Coalesce withChildren(List<Expression> operands) {
        return new Coalesce(operands);
    }
}
