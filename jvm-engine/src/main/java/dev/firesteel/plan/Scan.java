package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.type.StructField;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Some columns of a table. A [Filter] directly above it is handed to the table when the scan is planned.
///
/// @param columns for each output column, its position in the table's schema, or [#POSITION]
public record Scan(Table table, List<Integer> columns, List<Attribute> output) implements LogicalPlan {
    /// A hidden BIGINT: how many rows of the table come before this one, whether or not they are filtered or skipped.
    public static final int POSITION = -1;

    /// A hidden struct about the file that a row is in.
    public static final int FILE_FACTS = -2;

    /// All the columns of a table.
    public static Scan of(Table table) {
        List<StructField> fields = table.schema().fields();
        List<Integer> columns = IntStream.range(0, fields.size()).boxed().toList();
        return new Scan(table, columns, fields.stream().map(Attribute::fresh).toList());
    }

    @Override
    public List<LogicalPlan> children() {
        return List.of();
    }

    @Override
    public Scan withChildren(List<LogicalPlan> inputs) {
        return this;
    }

    @Override
    public Scan rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        return new Scan(table, columns, LogicalPlan.map(output, define));
    }
}
