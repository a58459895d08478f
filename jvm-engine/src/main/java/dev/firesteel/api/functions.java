package dev.firesteel.api;

import dev.firesteel.config.Settings;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The common functions, with the signatures of Spark's Java API. [#call_function] and [#expr] reach all the others.
///
/// Its superclasses only divide it by topic, so that one static import gives them all.
public final class functions extends TextFunctions {
    private functions() {}

    public static Column col(String name) {
        return Column.col(name);
    }

    public static Column lit(@Nullable Object value) {
        return Column.lit(value);
    }

    /// An expression in SQL, read under the settings of the running session.
    public static Column expr(String text) {
        return new Column(Sql.expression(
                text, SessionBuilder.active().map(SparkSession::settings).orElse(Settings.DEFAULTS)));
    }

    /// Any function, by its name in SQL.
    public static Column call_function(String name, Column... arguments) {
        return Column.call(name, arguments);
    }

    /// The first branch of a choice, to which [Column#when] and [Column#otherwise] add.
    public static Column when(Column condition, @Nullable Object value) {
        return new Column(
                new Term.Case(List.of(new Term.When(condition.term(), lit(value).term())), null));
    }

    public static Column asc(String column) {
        return col(column).asc();
    }

    public static Column desc(String column) {
        return col(column).desc();
    }

    public static Dataset broadcast(Dataset frame) {
        return frame.hint("broadcast");
    }

    public static Column negate(Column column) {
        return Column.call("negative", column);
    }

    public static Column log(Column column) {
        return Column.call("ln", column);
    }

    public static Column not(Column column) {
        return Column.call("not", column);
    }

    public static Column isnull(Column column) {
        return Column.call("isnull", column);
    }

    public static Column isnan(Column column) {
        return Column.call("isnan", column);
    }

    public static Column coalesce(Column... columns) {
        return Column.call("coalesce", columns);
    }

    public static Column greatest(Column... columns) {
        return Column.call("greatest", columns);
    }

    public static Column least(Column... columns) {
        return Column.call("least", columns);
    }

    public static Column hash(Column... columns) {
        return Column.call("hash", columns);
    }

    public static Column xxhash64(Column... columns) {
        return Column.call("xxhash64", columns);
    }

    public static Column struct(Column... columns) {
        return Column.call("struct", columns);
    }

    public static Column array(Column... columns) {
        return Column.call("array", columns);
    }

    public static Column map(Column... columns) {
        return Column.call("map", columns);
    }

    public static Column monotonically_increasing_id() {
        return Column.call("monotonically_increasing_id");
    }

    public static Column rand() {
        return Column.call("rand");
    }

    public static Column rand(long seed) {
        return Column.call("rand", Column.lit(seed));
    }

    public static Column abs(Column column) {
        return Column.call("abs", column);
    }

    public static Column sqrt(Column column) {
        return Column.call("sqrt", column);
    }

    public static Column exp(Column column) {
        return Column.call("exp", column);
    }

    public static Column log10(Column column) {
        return Column.call("log10", column);
    }

    public static Column floor(Column column) {
        return Column.call("floor", column);
    }

    public static Column ceil(Column column) {
        return Column.call("ceil", column);
    }

    public static Column round(Column column) {
        return Column.call("round", column);
    }

    public static Column round(Column column, int scale) {
        return Column.call("round", column, Column.lit(scale));
    }

    public static Column pow(Column base, double exponent) {
        return Column.call("pow", base, Column.lit(exponent));
    }

    public static Column pow(Column left, Column right) {
        return Column.call("pow", left, right);
    }

    public static Column pmod(Column left, Column right) {
        return Column.call("pmod", left, right);
    }

    public static Column explode(Column column) {
        return Column.call("explode", column);
    }

    public static Column explode_outer(Column column) {
        return Column.call("explode_outer", column);
    }

    public static Column posexplode(Column column) {
        return Column.call("posexplode", column);
    }

    public static Column size(Column column) {
        return Column.call("size", column);
    }

    public static Column sort_array(Column column) {
        return Column.call("sort_array", column);
    }

    public static Column array_distinct(Column column) {
        return Column.call("array_distinct", column);
    }

    public static Column flatten(Column column) {
        return Column.call("flatten", column);
    }

    public static Column map_keys(Column column) {
        return Column.call("map_keys", column);
    }

    public static Column map_values(Column column) {
        return Column.call("map_values", column);
    }

    public static Column array_contains(Column column, Object value) {
        return Column.call("array_contains", column, Column.lit(value));
    }

    public static Column element_at(Column column, Object value) {
        return Column.call("element_at", column, Column.lit(value));
    }

    public static Column array_join(Column column, String separator) {
        return Column.call("array_join", column, Column.lit(separator));
    }
}
