package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Values;
import java.util.ArrayList;
import java.util.List;

/// An aggregate over a group's rows, or over a window frame. Only an operator can compute it.
///
/// @param filter the rows that count; `TRUE` for all
public record AggregateCall(
        String name,
        Aggregator aggregator,
        List<Expression> arguments,
        boolean distinct,
        Expression filter,
        DataType type,
        boolean nullable)
        implements Expression {
    public AggregateCall {
        arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(arguments);
        children.add(filter);
        return children;
    }

    @Override
    public AggregateCall withChildren(List<Expression> children) {
        List<Expression> changed = children.subList(0, arguments.size());
        return new AggregateCall(name, aggregator, changed, distinct, children.getLast(), type, nullable);
    }

    public AggregateCall withFilter(Expression condition) {
        return new AggregateCall(name, aggregator, arguments, distinct, condition, type, nullable);
    }

    /// The result for a group without rows.
    public Literal ofNoRows() {
        Accumulator empty = aggregator.open(this);
        empty.grow(1);
        return new Literal(Values.get(empty.results(1), type, 0), type);
    }
}
