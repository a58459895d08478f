package dev.firesteel.expression;

import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/// Three-valued `OR`. An operand sees only the rows that those before it left undecided.
public record Or(List<Expression> children) implements Expression {
    public Or {
        children = List.copyOf(children);
    }

    /// The disjunction of any number of conditions, with nested disjunctions flattened.
    public static Expression of(Collection<? extends Expression> conditions) {
        List<Expression> all = new ArrayList<>();
        for (Expression condition : conditions) all.addAll(split(condition));
        return all.isEmpty() ? Literal.FALSE : all.size() == 1 ? all.getFirst() : new Or(all);
    }

    public static Expression of(Expression... conditions) {
        return of(List.of(conditions));
    }

    /// The conditions of which one must hold; none for `FALSE`.
    public static List<Expression> split(Expression condition) {
        if (condition instanceof Or or) return or.children;
        return condition instanceof Literal literal && Boolean.FALSE.equals(literal.value())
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
