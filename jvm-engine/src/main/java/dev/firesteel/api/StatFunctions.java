package dev.firesteel.api;

import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// The methods of a [Dataset] that summarize its values.
public final class StatFunctions implements InSession {
    private static final List<String> BRIEF = List.of("count", "mean", "stddev", "min", "max");
    private static final List<String> FULL = List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)%");

    private final Dataset frame;

    StatFunctions(Dataset frame) {
        this.frame = frame;
    }

    @Override
    public SparkSession sparkSession() {
        return frame.sparkSession();
    }

    /// @param names empty for all columns
    public Dataset describe(List<String> names) {
        Dataset chosen = names.isEmpty()
                ? frame
                : frame.select(names.stream().map(Column::col).toList());
        return chosen.stat().summary(BRIEF);
    }

    /// A row for each statistic, with its value as text for each column of numbers or strings.
    public Dataset summary(List<String> asked) {
        List<String> statistics = asked.isEmpty() ? FULL : asked;
        List<Attribute> columns = frame.plan().output();
        int[] described = IntStream.range(0, columns.size())
                .filter(at ->
                        columns.get(at).type().isNumeric() || columns.get(at).type() == Atomic.STRING)
                .toArray();
        List<Column> aggregates = new ArrayList<>();
        List<Relation.UnpivotGroup> rows = new ArrayList<>();
        for (String statistic : statistics) {
            List<Term> cells = new ArrayList<>();
            for (int at : described) {
                String name = "_" + aggregates.size();
                aggregates.add(
                        statistic(statistic, Column.at(at), columns.get(at).type())
                                .cast(Atomic.STRING)
                                .as(name));
                cells.add(Term.Column.of(name));
            }
            rows.add(new Relation.UnpivotGroup(cells, statistic));
        }
        if (aggregates.isEmpty()) {
            StructType schema = new StructType(List.of(new StructField("summary", Atomic.STRING, true)));
            return sparkSession()
                    .frame(schema, statistics.stream().map(List::of).toList());
        }
        List<String> names =
                Arrays.stream(described).mapToObj(at -> columns.get(at).name()).toList();
        Relation oneRow = frame.agg(aggregates).resolved();
        return sparkSession().frame(new Relation.Unpivot(oneRow, List.of(), rows, "summary", names, true));
    }

    private static Column statistic(String statistic, Column value, DataType type) {
        Column number = type == Atomic.STRING ? value.tryCast(Atomic.DOUBLE) : value;
        Matcher percentage = PERCENTAGE.matcher(statistic);
        if (percentage.matches()) {
            double share = Double.parseDouble(percentage.group(1)) / 100;
            ApiErrors.require(share <= 1, "A percentile", "between 0% and 100%", statistic);
            return Column.call("percentile_approx", number, Column.lit(share));
        }
        String name = statistic.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "count", "min", "max", "approx_count_distinct" -> Column.call(name, value);
            case "mean", "stddev" -> Column.call(name, number);
            case "count_distinct" ->
                new Column(new Term.Call("count", List.of(value.term()), true, null, false, List.of()));
            default -> throw ApiErrors.STATISTIC.with("stats", statistic);
        };
    }

    /// For each column its quantiles, or none if it has no values but null and NaN.
    public List<List<?>> approxQuantile(List<String> names, List<Double> probabilities, double relativeError) {
        if (names.isEmpty() || probabilities.isEmpty()) return Collections.nCopies(names.size(), List.of());
        Column shares = Column.lit(probabilities, new ArrayType(Atomic.DOUBLE, false));
        Column accuracy = Column.lit((int) Math.max(1, Math.ceil(1 / relativeError)));
        List<Column> aggregates = new ArrayList<>();
        for (String name : names) {
            Column number = Column.number(frame, name, "approxQuantile").cast(Atomic.DOUBLE);
            Column known = Column.call("nanvl", number, Column.lit(null, Atomic.DOUBLE));
            aggregates.add(Column.call("percentile_approx", known, shares, accuracy));
        }
        return frame.agg(aggregates).collectRows().getFirst().stream()
                .<List<?>>map(quantiles -> quantiles instanceof List<?> found ? found : List.of())
                .toList();
    }

    /// Pearson's correlation, in which null counts as 0. It is NaN where a column does not vary.
    public double corr(String first, String second) {
        Column x = orZero(first, "corr");
        Column y = orZero(second, "corr");
        Column spread = Column.call("*", Column.call("var_pop", x), Column.call("var_pop", y));
        Column ratio = Column.call("try_divide", Column.call("covar_pop", x, y), Column.call("sqrt", spread));
        return frame.agg(List.of(ratio)).value() instanceof Double value ? value : Double.NaN;
    }

    /// The sample covariance, in which null counts as 0.
    public double cov(String first, String second) {
        Column covariance = Column.call("covar_samp", orZero(first, "cov"), orZero(second, "cov"));
        return frame.agg(List.of(covariance)).value() instanceof Double value ? value : 0;
    }

    private Column orZero(String name, String method) {
        return Column.call("coalesce", Column.number(frame, name, method).cast(Atomic.DOUBLE), Column.lit(0.0));
    }

    /// How often each pair of values occurs: a row for each value of `first`, and a column for each of `second`.
    public Dataset crosstab(String first, String second) {
        Dataset counts = frame.groupBy(List.of(asText(first).as(first + "_" + second)))
                .pivot(asText(second), null)
                .count();
        return counts.na().fill(Column.lit(0L), null);
    }

    private static Column asText(String name) {
        return Column.call("coalesce", Column.col(name).cast(Atomic.STRING), Column.lit("null"));
    }

    /// One row with an array for each column: exactly the values found in at least the share `support` of the rows.
    public Dataset freqItems(List<String> names, double support) {
        ApiErrors.require(support >= 1e-4 && support <= 1, "The support", "between 0.0001 and 1", support);
        double rows = frame.count();
        List<StructField> fields = new ArrayList<>();
        List<Object> arrays = new ArrayList<>();
        for (String name : names) {
            Dataset counts = frame.groupBy(List.of(Column.col(name))).count();
            Column share = Column.call("/", Column.at(1), Column.lit(rows));
            Dataset frequent = counts.filter(Column.call(">=", share, Column.lit(support)));
            Attribute column = counts.plan().output().getFirst();
            fields.add(new StructField(name + "_freqItems", new ArrayType(column.type(), column.nullable()), false));
            arrays.add(frequent.collectRows().stream().map(List::getFirst).toList());
        }
        return sparkSession().frame(new StructType(fields), List.of(arrays));
    }
}
