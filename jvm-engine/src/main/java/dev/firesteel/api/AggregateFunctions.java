package dev.firesteel.api;

import dev.firesteel.plan.syntax.Term;
import java.util.List;
import java.util.stream.Stream;

/// The aggregate and window functions of [functions].
class AggregateFunctions {
    AggregateFunctions() {}

    public static Column count(Column column) {
        return Column.call("count", column);
    }

    public static Column sum(Column column) {
        return Column.call("sum", column);
    }

    public static Column avg(Column column) {
        return Column.call("avg", column);
    }

    public static Column mean(Column column) {
        return Column.call("mean", column);
    }

    public static Column min(Column column) {
        return Column.call("min", column);
    }

    public static Column max(Column column) {
        return Column.call("max", column);
    }

    public static Column first(Column column) {
        return Column.call("first", column);
    }

    public static Column last(Column column) {
        return Column.call("last", column);
    }

    public static Column collect_list(Column column) {
        return Column.call("collect_list", column);
    }

    public static Column collect_set(Column column) {
        return Column.call("collect_set", column);
    }

    public static Column stddev(Column column) {
        return Column.call("stddev", column);
    }

    public static Column variance(Column column) {
        return Column.call("variance", column);
    }

    public static Column approx_count_distinct(Column column) {
        return Column.call("approx_count_distinct", column);
    }

    public static Column count(String column) {
        return Column.call("count", Column.col(column));
    }

    public static Column sum(String column) {
        return Column.call("sum", Column.col(column));
    }

    public static Column avg(String column) {
        return Column.call("avg", Column.col(column));
    }

    public static Column mean(String column) {
        return Column.call("mean", Column.col(column));
    }

    public static Column min(String column) {
        return Column.call("min", Column.col(column));
    }

    public static Column max(String column) {
        return Column.call("max", Column.col(column));
    }

    public static Column collect_list(String column) {
        return Column.call("collect_list", Column.col(column));
    }

    public static Column collect_set(String column) {
        return Column.call("collect_set", Column.col(column));
    }

    public static Column count_if(Column column) {
        return Column.call("count_if", column);
    }

    public static Column median(Column column) {
        return Column.call("median", column);
    }

    public static Column corr(Column first, Column second) {
        return Column.call("corr", first, second);
    }

    public static Column max_by(Column value, Column order) {
        return Column.call("max_by", value, order);
    }

    public static Column min_by(Column value, Column order) {
        return Column.call("min_by", value, order);
    }

    public static Column percentile_approx(Column column, Column percentage, Column accuracy) {
        return Column.call("percentile_approx", column, percentage, accuracy);
    }

    public static Column row_number() {
        return Column.call("row_number");
    }

    public static Column rank() {
        return Column.call("rank");
    }

    public static Column dense_rank() {
        return Column.call("dense_rank");
    }

    public static Column percent_rank() {
        return Column.call("percent_rank");
    }

    public static Column cume_dist() {
        return Column.call("cume_dist");
    }

    public static Column ntile(int buckets) {
        return Column.call("ntile", Column.lit(buckets));
    }

    public static Column lag(Column column, int offset) {
        return Column.call("lag", column, Column.lit(offset));
    }

    public static Column lead(Column column, int offset) {
        return Column.call("lead", column, Column.lit(offset));
    }

    public static Column lag(Column column, int offset, Object otherwise) {
        return Column.call("lag", column, Column.lit(offset), Column.lit(otherwise));
    }

    public static Column lead(Column column, int offset, Object otherwise) {
        return Column.call("lead", column, Column.lit(offset), Column.lit(otherwise));
    }

    public static Column countDistinct(Column column, Column... more) {
        List<Term> terms = Stream.concat(Stream.of(column), Stream.of(more))
                .map(Column::term)
                .toList();
        return new Column(new Term.Call("count", terms, true, null, false, List.of()));
    }

    public static Column countDistinct(String column) {
        return countDistinct(Column.col(column));
    }
}
