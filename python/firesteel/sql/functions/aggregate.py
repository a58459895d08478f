"""Functions that make one value of a group's rows. They pass over nulls unless they say otherwise."""

from __future__ import annotations

from collections.abc import Sequence

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call, optional

__all__ = [
    "any_value",
    "approxCountDistinct",
    "approx_count_distinct",
    "array_agg",
    "avg",
    "bool_and",
    "bool_or",
    "collect_list",
    "collect_set",
    "corr",
    "count",
    "countDistinct",
    "count_distinct",
    "count_if",
    "covar_samp",
    "every",
    "first",
    "first_value",
    "grouping",
    "grouping_id",
    "last",
    "last_value",
    "listagg",
    "listagg_distinct",
    "max",
    "max_by",
    "mean",
    "median",
    "min",
    "min_by",
    "percentile_approx",
    "product",
    "some",
    "stddev",
    "stddev_pop",
    "stddev_samp",
    "string_agg",
    "string_agg_distinct",
    "sum",
    "sumDistinct",
    "sum_distinct",
    "try_avg",
    "try_sum",
    "var_pop",
    "var_samp",
    "variance",
]


def count(col: ColumnOrName) -> Column:
    """How many values are not null; with "*", how many rows there are.

    Examples:
        >>> spark.range(1, 4).select(F.count("*")).first()[0]
        3
    """
    return call("count", col)


def count_distinct(col: ColumnOrName, *cols: ColumnOrName) -> Column:
    """How many different values, or combinations of values, there are.

    Examples:
        >>> spark.range(1, 4).select(F.count_distinct(F.col("id") % 2)).first()[0]
        2
    """
    return call("count", col, *cols, distinct=True)


countDistinct = count_distinct


def approx_count_distinct(col: ColumnOrName, rsd: float | None = None) -> Column:
    """An estimate of `count_distinct`, with the relative standard deviation `rsd` (5%).

    Examples:
        >>> spark.range(1, 4).select(F.approx_count_distinct("id")).first()[0]
        3
    """
    return call("approx_count_distinct", col, rsd)


def count_if(col: ColumnOrName) -> Column:
    """How many values are true.

    Examples:
        >>> spark.range(1, 4).select(F.count_if(F.col("id") > 1)).first()[0]
        2
    """
    return call("count_if", col)


def sum(col: ColumnOrName) -> Column:
    """The total.

    Examples:
        >>> spark.range(1, 4).select(F.sum("id")).first()[0]
        6
    """
    return call("sum", col)


def sum_distinct(col: ColumnOrName) -> Column:
    """The total of the different values.

    Examples:
        >>> spark.range(1, 4).select(F.sum_distinct(F.col("id") % 2)).first()[0]
        1
    """
    return call("sum", col, distinct=True)


sumDistinct = sum_distinct


def avg(col: ColumnOrName) -> Column:
    """The arithmetic mean.

    Examples:
        >>> spark.range(1, 4).select(F.avg("id")).first()[0]
        2.0
    """
    return call("avg", col)


mean = avg


def min(col: ColumnOrName) -> Column:
    """The least value.

    Examples:
        >>> spark.range(1, 4).select(F.min("id")).first()[0]
        1
    """
    return call("min", col)


def max(col: ColumnOrName) -> Column:
    """The greatest value.

    Examples:
        >>> spark.range(1, 4).select(F.max("id")).first()[0]
        3
    """
    return call("max", col)


def min_by(col: ColumnOrName, ord: ColumnOrName) -> Column:
    """The value of `col` in the row where `ord` is least.

    Examples:
        >>> spark.range(1, 4).select(F.min_by("id", -F.col("id"))).first()[0]
        3
    """
    return call("min_by", col, ord)


def max_by(col: ColumnOrName, ord: ColumnOrName) -> Column:
    """The value of `col` in the row where `ord` is greatest.

    Examples:
        >>> spark.range(1, 4).select(F.max_by("id", -F.col("id"))).first()[0]
        1
    """
    return call("max_by", col, ord)


def first(col: ColumnOrName, ignorenulls: bool = False) -> Column:
    """The first row's value, which may be null unless `ignorenulls`.

    Examples:
        >>> spark.range(1, 4).select(F.first("id")).first()[0]
        1
    """
    return call("first", col, ignore_nulls=ignorenulls)


def last(col: ColumnOrName, ignorenulls: bool = False) -> Column:
    """The last row's value, which may be null unless `ignorenulls`.

    Examples:
        >>> spark.range(1, 4).select(F.last("id")).first()[0]
        3
    """
    return call("last", col, ignore_nulls=ignorenulls)


def collect_list(col: ColumnOrName) -> Column:
    """The values as an array.

    Examples:
        >>> spark.range(1, 4).select(F.collect_list("id")).first()[0]
        [1, 2, 3]
    """
    return call("collect_list", col)


def collect_set(col: ColumnOrName) -> Column:
    """The different values as an array, in no promised order.

    Examples:
        >>> spark.range(1, 4).select(F.collect_set(F.col("id") > 0)).first()[0]
        [True]
    """
    return call("collect_set", col)


def stddev(col: ColumnOrName) -> Column:
    """The standard deviation of a sample.

    Examples:
        >>> spark.range(1, 4).select(F.stddev("id")).first()[0]
        1.0
    """
    return call("stddev", col)


def stddev_samp(col: ColumnOrName) -> Column:
    """The same as `stddev`.

    Examples:
        >>> spark.range(1, 4).select(F.stddev_samp("id")).first()[0]
        1.0
    """
    return call("stddev_samp", col)


def stddev_pop(col: ColumnOrName) -> Column:
    """The standard deviation of a whole population.

    Examples:
        >>> spark.range(2).select(F.stddev_pop("id")).first()[0]
        0.5
    """
    return call("stddev_pop", col)


def variance(col: ColumnOrName) -> Column:
    """The variance of a sample.

    Examples:
        >>> spark.range(1, 4).select(F.variance("id")).first()[0]
        1.0
    """
    return call("variance", col)


def var_samp(col: ColumnOrName) -> Column:
    """The same as `variance`.

    Examples:
        >>> spark.range(1, 4).select(F.var_samp("id")).first()[0]
        1.0
    """
    return call("var_samp", col)


def var_pop(col: ColumnOrName) -> Column:
    """The variance of a whole population.

    Examples:
        >>> spark.range(2).select(F.var_pop("id")).first()[0]
        0.25
    """
    return call("var_pop", col)


def corr(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """Pearson's correlation of two columns.

    Examples:
        >>> spark.range(1, 4).select(F.corr("id", -F.col("id"))).first()[0]
        -1.0
    """
    return call("corr", col1, col2)


def covar_samp(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The covariance of a sample.

    Examples:
        >>> spark.range(1, 4).select(F.covar_samp("id", "id")).first()[0]
        1.0
    """
    return call("covar_samp", col1, col2)


def median(col: ColumnOrName) -> Column:
    """The middle value, or the mean of the two in the middle.

    Examples:
        >>> spark.range(4).select(F.median("id")).first()[0]
        1.5
    """
    return call("median", col)


def percentile_approx(
    col: ColumnOrName, percentage: Column | float | Sequence[float], accuracy: Column | int = 10000
) -> Column:
    """The value at a share of the sorted rows, or at each of several, to within 1/`accuracy` of their number.

    Examples:
        >>> spark.range(1, 4).select(F.percentile_approx("id", [0.0, 0.5])).first()[0]
        [1, 2]
    """
    return call("percentile_approx", col, percentage, accuracy)


def grouping(col: ColumnOrName) -> Column:
    """After `rollup` or `cube`: 1 in the rows that total over this key, else 0.

    Examples:
        >>> spark.range(1).rollup("id").agg(F.grouping("id").alias("total")).sort("total").collect()
        [Row(id=0, total=0), Row(id=None, total=1)]
    """
    return call("grouping", col)


def grouping_id(*cols: ColumnOrName) -> Column:
    """The `grouping` of each key, as the bits of one number. The last key is the lowest bit.

    Examples:
        >>> spark.range(1).rollup("id").agg(F.grouping_id().alias("level")).sort("level").collect()
        [Row(id=0, level=0), Row(id=None, level=1)]
    """
    return call("grouping_id", *cols)


def any_value(col: ColumnOrName, ignoreNulls: bool | Column | None = None) -> Column:
    """Some value of the group.

    Examples:
        >>> spark.range(1, 5).select(F.any_value(F.lit(4))).first()[0]
        4
    """
    return call("any_value", col, ignoreNulls)


def first_value(col: ColumnOrName, ignoreNulls: bool | Column | None = None) -> Column:
    """The same as `first`.

    Examples:
        >>> spark.range(1, 5).select(F.first_value("id")).first()[0]
        1
    """
    return call("first_value", col, ignoreNulls)


def last_value(col: ColumnOrName, ignoreNulls: bool | Column | None = None) -> Column:
    """The same as `last`.

    Examples:
        >>> spark.range(1, 5).select(F.last_value("id")).first()[0]
        4
    """
    return call("last_value", col, ignoreNulls)


def array_agg(col: ColumnOrName) -> Column:
    """The same as `collect_list`.

    Examples:
        >>> spark.range(1, 5).select(F.array_agg("id")).first()[0]
        [1, 2, 3, 4]
    """
    return call("array_agg", col)


def bool_and(col: ColumnOrName) -> Column:
    """Whether every value is true.

    Examples:
        >>> spark.range(1, 5).select(F.bool_and(F.col("id") > 1)).first()[0]
        False
    """
    return call("bool_and", col)


def every(col: ColumnOrName) -> Column:
    """The same as `bool_and`.

    Examples:
        >>> spark.range(1, 5).select(F.every(F.col("id") > 0)).first()[0]
        True
    """
    return call("every", col)


def bool_or(col: ColumnOrName) -> Column:
    """Whether some value is true.

    Examples:
        >>> spark.range(1, 5).select(F.bool_or(F.col("id") > 3)).first()[0]
        True
    """
    return call("bool_or", col)


def some(col: ColumnOrName) -> Column:
    """The same as `bool_or`.

    Examples:
        >>> spark.range(1, 5).select(F.some(F.col("id") > 4)).first()[0]
        False
    """
    return call("some", col)


def product(col: ColumnOrName) -> Column:
    """The values multiplied, as a double.

    Examples:
        >>> spark.range(1, 5).select(F.product("id")).first()[0]
        24.0
    """
    return call("product", col)


def try_sum(col: ColumnOrName) -> Column:
    """`sum`, with null where it would overflow.

    Examples:
        >>> spark.range(1, 5).select(F.try_sum("id")).first()[0]
        10
    """
    return call("try_sum", col)


def try_avg(col: ColumnOrName) -> Column:
    """`avg`, with null where it would overflow.

    Examples:
        >>> spark.range(1, 5).select(F.try_avg("id")).first()[0]
        2.5
    """
    return call("try_avg", col)


def listagg(col: ColumnOrName, delimiter: Column | str | bytes | None = None) -> Column:
    """The values as one text, with `delimiter` between them.

    Examples:
        >>> spark.range(1, 5).select(F.listagg(F.col("id").cast("string"), "+")).first()[0]
        '1+2+3+4'
    """
    return call("listagg", col, optional(delimiter))


def string_agg(col: ColumnOrName, delimiter: Column | str | bytes | None = None) -> Column:
    """The same as `listagg`.

    Examples:
        >>> spark.range(1, 5).select(F.string_agg(F.col("id").cast("string"))).first()[0]
        '1234'
    """
    return call("string_agg", col, optional(delimiter))


def listagg_distinct(col: ColumnOrName, delimiter: Column | str | bytes | None = None) -> Column:
    """`listagg` of the distinct values.

    Examples:
        >>> spark.range(1, 5).select(F.listagg_distinct(F.lit("a"))).first()[0]
        'a'
    """
    return call("listagg", col, optional(delimiter), distinct=True)


def string_agg_distinct(col: ColumnOrName, delimiter: Column | str | bytes | None = None) -> Column:
    """The same as `listagg_distinct`.

    Examples:
        >>> spark.range(1, 5).select(F.string_agg_distinct(F.lit("a"))).first()[0]
        'a'
    """
    return call("string_agg", col, optional(delimiter), distinct=True)


approxCountDistinct = approx_count_distinct
