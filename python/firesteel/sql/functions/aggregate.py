"""Functions that make one value of a group's rows. They pass over nulls unless they say otherwise."""

from __future__ import annotations

from collections.abc import Sequence

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "approx_count_distinct",
    "avg",
    "collect_list",
    "collect_set",
    "corr",
    "count",
    "countDistinct",
    "count_distinct",
    "count_if",
    "covar_samp",
    "first",
    "grouping",
    "grouping_id",
    "last",
    "max",
    "max_by",
    "mean",
    "median",
    "min",
    "min_by",
    "percentile_approx",
    "stddev",
    "stddev_pop",
    "stddev_samp",
    "sum",
    "sumDistinct",
    "sum_distinct",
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
