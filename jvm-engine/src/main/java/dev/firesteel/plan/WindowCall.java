package dev.firesteel.plan;

import dev.firesteel.expression.AggregateCall;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.expression.WindowFunction;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// A window function or an aggregate over a frame. It stands only in a [Window], which says how rows are ordered.
///
/// @param function a `WindowFunction` or an `AggregateCall`
/// @param rows whether the frame counts rows, and not ranges of the sort key
public record WindowCall(Expression function, boolean rows, Bound lower, Bound upper) implements Expression {
    /// One end of a frame.
    public sealed interface Bound {}

    /// `UNBOUNDED` is the partition's first row as a lower bound, and its last as an upper one.
    public enum Edge implements Bound {
        UNBOUNDED,
        CURRENT_ROW
    }

    /// In a `ROWS` frame, the row this far after the current one; before it if negative.
    public record RowOffset(long distance) implements Bound {}

    /// In a `RANGE` frame, the rows whose sort key equals `key`: the current row's key plus or minus the distance. It
    /// has the sort key's type.
    public record KeyValue(Expression key) implements Bound {}

    @Override
    public DataType type() {
        return function.type();
    }

    @Override
    public boolean nullable() {
        return function.nullable();
    }

    /// The function's operands, then the keys of the bounds that have one.
    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(function.children());
        if (lower instanceof KeyValue(Expression key)) children.add(key);
        if (upper instanceof KeyValue(Expression key)) children.add(key);
        return children;
    }

    @Override
    public WindowCall withChildren(List<Expression> children) {
        int operands = function.children().size();
        return new WindowCall(
                function.withChildren(children.subList(0, operands)),
                rows,
                lower instanceof KeyValue ? new KeyValue(children.get(operands)) : lower,
                upper instanceof KeyValue ? new KeyValue(children.getLast()) : upper);
    }

    /// Whether it counts the rows up to and with the current one, as a BIGINT.
    public boolean isPosition() {
        return rows
                && lower == Edge.UNBOUNDED
                && upper == Edge.CURRENT_ROW
                && function instanceof AggregateCall call
                && call.name().equals("count")
                && call.filter().equals(Literal.TRUE)
                && call.arguments().stream()
                        .allMatch(each -> each instanceof Literal literal && literal.value() != null);
    }

    /// Whether it matters only where a row stands, and not which rows have equal keys.
    public boolean ignoresPeers() {
        if (!(function instanceof WindowFunction own)) return rows;
        return own.kind() == WindowFunction.Kind.ROW_NUMBER || own.kind() == WindowFunction.Kind.OFFSET;
    }
}
