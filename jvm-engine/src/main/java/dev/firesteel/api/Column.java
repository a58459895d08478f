package dev.firesteel.api;

import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An expression for a [Dataset]'s methods. Any function or operator is reached through [#call].
public final class Column implements ColumnOperators {
    private final Term term;

    public Column(Term term) {
        this.term = term;
    }

    /// The column, field or star that `name` spells.
    public static Column col(String name) {
        return new Column(ColumnNames.term(name, null));
    }

    /// A constant of the SQL type that fits its class. A column stays as it is.
    public static Column lit(@Nullable Object value) {
        return switch (value) {
            case null -> lit(null, Atomic.NULL);
            case Column column -> column;
            case BigDecimal number -> decimal(number);
            default -> {
                DataType type = JavaValues.typeOf(value);
                yield lit(JavaValues.box(value), type);
            }
        };
    }

    /// A constant, boxed as [dev.firesteel.vector.Values] describes.
    public static Column lit(@Nullable Object value, DataType type) {
        return new Column(new Term.Literal(value, type));
    }

    /// A function by its name in SQL, or an operator by its symbol.
    public static Column call(String name, Column... arguments) {
        return new Column(new Term.Call(name, terms(List.of(arguments))));
    }

    /// The value of the first true condition, else `otherwise`.
    public static Column when(List<Column> conditions, List<Column> values, Column otherwise) {
        List<Term.When> branches = new ArrayList<>();
        for (int branch = 0; branch < conditions.size(); branch++) {
            branches.add(new Term.When(conditions.get(branch).term, values.get(branch).term));
        }
        return branches.isEmpty() ? otherwise : new Column(new Term.Case(branches, otherwise.term));
    }

    @Override
    public Term term() {
        return term;
    }

    public Column as(String name) {
        return new Column(new Term.Alias(term, name));
    }

    public Column cast(DataType type) {
        return new Column(new Term.Cast(term, type, false));
    }

    public Column tryCast(DataType type) {
        return new Column(new Term.Cast(term, type, true));
    }

    /// The column at a position of the input, counted from 0. It tells apart columns that have the same name.
    static Column at(int index) {
        return new Column(new Term.Ordinal(index + 1));
    }

    /// The column of `frame` that `name` spells, once it is known to hold the numbers that `method` needs.
    static Column number(Dataset frame, String name, String method) {
        DataType type = frame.attribute(name).type();
        if (!type.isNumeric())
            throw ApiErrors.NOT_NUMERIC.with("method", method, "column", name, "dataType", type.sql());
        return col(name);
    }

    /// One or more operands joined by an associative operator, as a tree of the least depth.
    static Column reduce(String operator, List<Column> operands) {
        if (operands.size() == 1) return operands.getFirst();
        int half = operands.size() / 2;
        return call(
                operator,
                reduce(operator, operands.subList(0, half)),
                reduce(operator, operands.subList(half, operands.size())));
    }

    /// This column under another name. The metadata given with an earlier name stays.
    Term.Alias named(String name) {
        return term instanceof Term.Alias alias
                ? new Term.Alias(alias.child(), List.of(name), alias.metadataJson())
                : new Term.Alias(term, name);
    }

    static List<String> names(String first, String... more) {
        return Stream.concat(Stream.of(first), Stream.of(more)).toList();
    }

    static Column[] cols(String first, String... more) {
        return names(first, more).stream().map(Column::col).toArray(Column[]::new);
    }

    static List<Term.Order> sortKeys(List<Column> columns) {
        return columns.stream().map(column -> Term.Order.of(column.term)).toList();
    }

    static List<Term> terms(List<Column> columns) {
        List<Term> terms = new ArrayList<>(columns.size());
        for (Column column : columns) terms.add(column.term);
        return terms;
    }

    private static Column decimal(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        long precision = Math.max((long) number.precision() - number.scale() + scale, scale);
        if (precision > DecimalType.MAX_PRECISION) {
            throw ApiErrors.DECIMAL_TOO_WIDE.with("precision", precision, "maxPrecision", DecimalType.MAX_PRECISION);
        }
        return lit(number.setScale(scale), new DecimalType((int) precision, scale));
    }
}
