package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/// Rows written out in the query, as expressions that read no column.
public record InlineRows(List<List<Expression>> rows, List<Attribute> output) implements LogicalPlan {
    /// The input of a `SELECT` without `FROM`.
    public static final InlineRows ONE_ROW = new InlineRows(List.of(List.of()), List.of());

    public static InlineRows empty(List<Attribute> output) {
        return new InlineRows(List.of(), output);
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public InlineRows withChildren(List<LogicalPlan> inputs) {
        return this;
    }

    @Override
    public InlineRows rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new InlineRows(LogicalPlan.map(rows, row -> LogicalPlan.map(row, use)), LogicalPlan.map(output, define));
    }
}
