package dev.firesteel.api;

import java.util.stream.Stream;

/// The functions of [functions] for strings, dates and times.
class TextFunctions extends AggregateFunctions {
    TextFunctions() {}

    public static Column upper(Column column) {
        return Column.call("upper", column);
    }

    public static Column lower(Column column) {
        return Column.call("lower", column);
    }

    public static Column initcap(Column column) {
        return Column.call("initcap", column);
    }

    public static Column length(Column column) {
        return Column.call("length", column);
    }

    public static Column trim(Column column) {
        return Column.call("trim", column);
    }

    public static Column ltrim(Column column) {
        return Column.call("ltrim", column);
    }

    public static Column rtrim(Column column) {
        return Column.call("rtrim", column);
    }

    public static Column md5(Column column) {
        return Column.call("md5", column);
    }

    public static Column concat(Column... columns) {
        return Column.call("concat", columns);
    }

    public static Column substring(Column column, int start, int length) {
        return Column.call("substring", column, Column.lit(start), Column.lit(length));
    }

    public static Column lpad(Column column, int length, String padding) {
        return Column.call("lpad", column, Column.lit(length), Column.lit(padding));
    }

    public static Column rpad(Column column, int length, String padding) {
        return Column.call("rpad", column, Column.lit(length), Column.lit(padding));
    }

    public static Column instr(Column column, String part) {
        return Column.call("instr", column, Column.lit(part));
    }

    public static Column split(Column column, String pattern) {
        return Column.call("split", column, Column.lit(pattern));
    }

    public static Column regexp_replace(Column column, String pattern, String replacement) {
        return Column.call("regexp_replace", column, Column.lit(pattern), Column.lit(replacement));
    }

    public static Column regexp_extract(Column column, String pattern, int group) {
        return Column.call("regexp_extract", column, Column.lit(pattern), Column.lit(group));
    }

    public static Column sha2(Column column, int bits) {
        return Column.call("sha2", column, Column.lit(bits));
    }

    public static Column get_json_object(Column column, String path) {
        return Column.call("get_json_object", column, Column.lit(path));
    }

    public static Column to_json(Column column) {
        return Column.call("to_json", column);
    }

    public static Column current_date() {
        return Column.call("current_date");
    }

    public static Column current_timestamp() {
        return Column.call("current_timestamp");
    }

    public static Column year(Column column) {
        return Column.call("year", column);
    }

    public static Column quarter(Column column) {
        return Column.call("quarter", column);
    }

    public static Column month(Column column) {
        return Column.call("month", column);
    }

    public static Column dayofmonth(Column column) {
        return Column.call("dayofmonth", column);
    }

    public static Column dayofweek(Column column) {
        return Column.call("dayofweek", column);
    }

    public static Column hour(Column column) {
        return Column.call("hour", column);
    }

    public static Column minute(Column column) {
        return Column.call("minute", column);
    }

    public static Column second(Column column) {
        return Column.call("second", column);
    }

    public static Column last_day(Column column) {
        return Column.call("last_day", column);
    }

    public static Column to_date(Column column) {
        return Column.call("to_date", column);
    }

    public static Column to_timestamp(Column column) {
        return Column.call("to_timestamp", column);
    }

    public static Column unix_timestamp(Column column) {
        return Column.call("unix_timestamp", column);
    }

    public static Column from_unixtime(Column column) {
        return Column.call("from_unixtime", column);
    }

    public static Column to_date(Column column, String format) {
        return Column.call("to_date", column, Column.lit(format));
    }

    public static Column to_timestamp(Column column, String format) {
        return Column.call("to_timestamp", column, Column.lit(format));
    }

    public static Column date_format(Column column, String format) {
        return Column.call("date_format", column, Column.lit(format));
    }

    public static Column trunc(Column column, String format) {
        return Column.call("trunc", column, Column.lit(format));
    }

    public static Column date_trunc(String unit, Column column) {
        return Column.call("date_trunc", Column.lit(unit), column);
    }

    public static Column date_add(Column column, int days) {
        return Column.call("date_add", column, Column.lit(days));
    }

    public static Column date_sub(Column column, int days) {
        return Column.call("date_sub", column, Column.lit(days));
    }

    public static Column add_months(Column column, int months) {
        return Column.call("add_months", column, Column.lit(months));
    }

    public static Column datediff(Column end, Column start) {
        return Column.call("datediff", end, start);
    }

    public static Column months_between(Column end, Column start) {
        return Column.call("months_between", end, start);
    }

    public static Column concat_ws(String separator, Column... columns) {
        return Column.call(
                "concat_ws",
                Stream.concat(Stream.of(Column.lit(separator)), Stream.of(columns))
                        .toArray(Column[]::new));
    }
}
