"""Aggregates that describe a distribution, or fit a line to pairs in which neither value is null."""

from __future__ import annotations

from collections.abc import Sequence

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "approx_percentile",
    "covar_pop",
    "histogram_numeric",
    "kurtosis",
    "mode",
    "percentile",
    "regr_avgx",
    "regr_avgy",
    "regr_count",
    "regr_intercept",
    "regr_r2",
    "regr_slope",
    "regr_sxx",
    "regr_sxy",
    "regr_syy",
    "skewness",
    "std",
]


def std(col: ColumnOrName) -> Column:
    """The same as `stddev`.

    Examples:
        >>> spark.range(1, 5).select(F.std("id")).first()[0]
        1.2909944487358056
    """
    return call("std", col)


def covar_pop(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The covariance of a whole population.

    Examples:
        >>> spark.range(1, 5).select(F.covar_pop("id", "id")).first()[0]
        1.25
    """
    return call("covar_pop", col1, col2)


def skewness(col: ColumnOrName) -> Column:
    """How far the values lean to one side of their mean.

    Examples:
        >>> spark.range(1, 5).select(F.skewness("id")).first()[0]
        0.0
    """
    return call("skewness", col)


def kurtosis(col: ColumnOrName) -> Column:
    """How heavy the tails are, with 0 for a normal distribution.

    Examples:
        >>> round(spark.range(1, 5).select(F.kurtosis("id")).first()[0], 2)
        -1.36
    """
    return call("kurtosis", col)


def mode(col: ColumnOrName, deterministic: bool = False) -> Column:
    """The most frequent value. Of several, `deterministic` takes the least.

    Examples:
        >>> spark.range(1, 5).select(F.mode(F.least("id", F.lit(3)))).first()[0]
        3
    """
    return call("mode", col, deterministic)


def percentile(col: ColumnOrName, percentage: Column | float | Sequence[float], frequency: Column | int = 1) -> Column:
    """The exact value at each `percentage`, from 0 to 1, between neighbours if need be.

    Examples:
        >>> spark.range(1, 5).select(F.percentile("id", 0.5)).first()[0]
        2.5
    """
    return call("percentile", col, percentage, frequency)


def approx_percentile(
    col: ColumnOrName, percentage: Column | float | Sequence[float], accuracy: Column | int = 10000
) -> Column:
    """The same as `percentile_approx`.

    Examples:
        >>> spark.range(1, 5).select(F.approx_percentile("id", 0.5)).first()[0]
        2
    """
    return call("approx_percentile", col, percentage, accuracy)


def histogram_numeric(col: ColumnOrName, nBins: Column) -> Column:
    """At most `nBins` bins of uneven width, each with its centre and its count.

    Examples:
        >>> spark.range(1, 5).select(F.histogram_numeric("id", F.lit(2))).first()[0]
        [Row(x=1, y=2.0), Row(x=3, y=2.0)]
    """
    return call("histogram_numeric", col, nBins)


def regr_count(y: ColumnOrName, x: ColumnOrName) -> Column:
    """How many pairs there are.

    Examples:
        >>> spark.range(1, 5).select(F.regr_count("id", "id")).first()[0]
        4
    """
    return call("regr_count", y, x)


def regr_avgx(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The mean of `x`.

    Examples:
        >>> spark.range(1, 5).select(F.regr_avgx("id", "id")).first()[0]
        2.5
    """
    return call("regr_avgx", y, x)


def regr_avgy(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The mean of `y`.

    Examples:
        >>> spark.range(1, 5).select(F.regr_avgy("id", "id")).first()[0]
        2.5
    """
    return call("regr_avgy", y, x)


def regr_slope(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The slope of the least-squares line.

    Examples:
        >>> spark.range(1, 5).select(F.regr_slope(F.col("id") * 2 + 1, "id")).first()[0]
        2.0
    """
    return call("regr_slope", y, x)


def regr_intercept(y: ColumnOrName, x: ColumnOrName) -> Column:
    """Where the least-squares line meets the y axis.

    Examples:
        >>> spark.range(1, 5).select(F.regr_intercept(F.col("id") * 2 + 1, "id")).first()[0]
        1.0
    """
    return call("regr_intercept", y, x)


def regr_r2(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The share of the variance of `y` that the line explains.

    Examples:
        >>> spark.range(1, 5).select(F.regr_r2(F.col("id") * 2, "id")).first()[0]
        1.0
    """
    return call("regr_r2", y, x)


def regr_sxx(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The sum of the squared distances of `x` from its mean.

    Examples:
        >>> spark.range(1, 5).select(F.regr_sxx("id", "id")).first()[0]
        5.0
    """
    return call("regr_sxx", y, x)


def regr_syy(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The sum of the squared distances of `y` from its mean.

    Examples:
        >>> spark.range(1, 5).select(F.regr_syy(F.col("id") * 2, "id")).first()[0]
        20.0
    """
    return call("regr_syy", y, x)


def regr_sxy(y: ColumnOrName, x: ColumnOrName) -> Column:
    """The sum of the products of the distances from both means.

    Examples:
        >>> spark.range(1, 5).select(F.regr_sxy(F.col("id") * 2, "id")).first()[0]
        10.0
    """
    return call("regr_sxy", y, x)
