package dev.firesteel.expression;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/// Three-valued `AND`. An operand sees only the rows that those before it left undecided.
public record And(List<Expression> children) implements Expression {
    public And {
        children = List.copyOf(children);
    }

    /// The conjunction of any number of conditions, with nested conjunctions flattened.
    public static Expression of(Collection<? extends Expression> conditions) {
        List<Expression> all = new ArrayList<>();
        for (Expression condition : conditions) all.addAll(split(condition));
        return all.isEmpty() ? Literal.TRUE : all.size() == 1 ? all.getFirst() : new And(all);
    }

    public static Expression of(Expression... conditions) {
        return of(List.of(conditions));
    }

    /// The conditions that must all hold; none for `TRUE`.
    public static List<Expression> split(Expression condition) {
        if (condition instanceof And and) return and.children;
        return condition instanceof Literal literal && Boolean.TRUE.equals(literal.value())
                ? List.of()
                : List.of(condition);
    }

    @Override
    public DataType type() {
        return Atomic.BOOLEAN;
    }

    @Override
    public boolean nullable() {
        return children.stream().anyMatch(Expression::nullable);
    }

    @Override
    public Expression withChildren(List<Expression> operands) {
        return of(operands);
    }
}
