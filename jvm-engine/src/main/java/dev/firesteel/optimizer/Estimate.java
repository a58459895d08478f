package dev.firesteel.optimizer;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import java.util.Comparator;
import java.util.function.Function;

/// What a plan's result is thought to be like.
///
/// @param columns is asked only for those that matter, since a table may have to look them up
record Estimate(double rows, Function<Attribute, Column> columns) {
    /// A column as it is in the table that it comes from, before any filter.
    ///
    /// @param min NaN where it is unknown or no number, as is `max`
    /// @param counted whether `distinct` is more than a guess
    record Column(double distinct, boolean counted, double tableRows, double min, double max, double nullFraction) {
        static Column unknown(double rows) {
            return new Column(rows, false, rows, Double.NaN, Double.NaN, 0);
        }
    }

    /// A computed value is taken to be like the most varied column that it reads.
    Column column(Expression value) {
        if (value instanceof Attribute column) return columns.apply(column);
        Column widest = value.references().stream()
                .map(columns)
                .max(Comparator.comparingDouble(Column::distinct))
                .orElse(Column.unknown(1));
        return new Column(widest.distinct, false, widest.tableRows, Double.NaN, Double.NaN, 0);
    }

    /// The keys of a join, from which follows how many values two rows might have. A key is taken to refer to the rows
    /// of the smaller table, so there are no more values than those.
    static final class Keys {
        private double product = 1;
        private double largest = 1;
        private double tableRows;

        void add(Column left, Column right) {
            double smaller = Math.max(1, Math.min(left.tableRows, right.tableRows));
            double values = Math.clamp(Math.max(left.distinct, right.distinct), 1, smaller);
            product *= values;
            largest = Math.max(largest, values);
            tableRows = Math.max(tableRows, smaller);
        }

        boolean isEmpty() {
            return tableRows == 0;
        }

        double values() {
            return Math.min(product, Math.max(largest, tableRows));
        }
    }
}
