"""Small summaries that can be stored and merged. The formats are those of Apache DataSketches."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "hll_sketch_agg",
    "hll_sketch_estimate",
    "hll_union",
    "hll_union_agg",
    "kll_merge_agg_bigint",
    "kll_merge_agg_double",
    "kll_merge_agg_float",
    "kll_sketch_agg_bigint",
    "kll_sketch_agg_double",
    "kll_sketch_agg_float",
    "kll_sketch_get_n_bigint",
    "kll_sketch_get_n_double",
    "kll_sketch_get_n_float",
    "kll_sketch_get_quantile_bigint",
    "kll_sketch_get_quantile_double",
    "kll_sketch_get_quantile_float",
    "kll_sketch_get_rank_bigint",
    "kll_sketch_get_rank_double",
    "kll_sketch_get_rank_float",
    "kll_sketch_merge_bigint",
    "kll_sketch_merge_double",
    "kll_sketch_merge_float",
    "kll_sketch_to_string_bigint",
    "kll_sketch_to_string_double",
    "kll_sketch_to_string_float",
    "theta_difference",
    "theta_intersection",
    "theta_intersection_agg",
    "theta_sketch_agg",
    "theta_sketch_estimate",
    "theta_union",
    "theta_union_agg",
]


def hll_sketch_agg(col: ColumnOrName, lgConfigK: Column | int | None = None) -> Column:
    """A HyperLogLog sketch of a group's distinct values, with 2 to the `lgConfigK` buckets.

    Examples:
        >>> spark.range(4).select(F.hll_sketch_estimate(F.hll_sketch_agg("id"))).first()[0]
        4
    """
    return call("hll_sketch_agg", col, lgConfigK)


def hll_sketch_estimate(col: ColumnOrName) -> Column:
    """How many distinct values a HyperLogLog sketch has seen.

    Examples:
        >>> spark.range(1, 5).select(F.hll_sketch_estimate(F.hll_sketch_agg("id"))).first()[0]
        4
    """
    return call("hll_sketch_estimate", col)


def hll_union_agg(col: ColumnOrName, allowDifferentLgConfigK: bool | Column | None = None) -> Column:
    """A group's HyperLogLog sketches as one.

    Examples:
        >>> parts = spark.range(4).groupBy("id").agg(F.hll_sketch_agg("id").alias("part"))
        >>> parts.select(F.hll_sketch_estimate(F.hll_union_agg("part"))).first()[0]
        4
    """
    return call("hll_union_agg", col, allowDifferentLgConfigK)


def hll_union(col1: ColumnOrName, col2: ColumnOrName, allowDifferentLgConfigK: bool | None = None) -> Column:
    """Two HyperLogLog sketches as one.

    Examples:
        >>> both = F.hll_union(F.hll_sketch_agg("id"), F.hll_sketch_agg(F.col("id") + 2))
        >>> spark.range(4).select(F.hll_sketch_estimate(both)).first()[0]
        6
    """
    return call("hll_union", col1, col2, allowDifferentLgConfigK)


def theta_sketch_agg(col: ColumnOrName, lgNomEntries: Column | int | None = None) -> Column:
    """A Theta sketch of a group's distinct values, with 2 to the `lgNomEntries` entries.

    Examples:
        >>> spark.range(4).select(F.theta_sketch_estimate(F.theta_sketch_agg("id"))).first()[0]
        4
    """
    return call("theta_sketch_agg", col, lgNomEntries)


def theta_sketch_estimate(col: ColumnOrName) -> Column:
    """How many distinct values a Theta sketch stands for.

    Examples:
        >>> spark.range(1, 5).select(F.theta_sketch_estimate(F.theta_sketch_agg("id"))).first()[0]
        4
    """
    return call("theta_sketch_estimate", col)


def theta_union_agg(col: ColumnOrName, lgNomEntries: Column | int | None = None) -> Column:
    """The union of a group's Theta sketches.

    Examples:
        >>> parts = spark.range(4).groupBy("id").agg(F.theta_sketch_agg("id").alias("part"))
        >>> parts.select(F.theta_sketch_estimate(F.theta_union_agg("part"))).first()[0]
        4
    """
    return call("theta_union_agg", col, lgNomEntries)


def theta_intersection_agg(col: ColumnOrName) -> Column:
    """The intersection of a group's Theta sketches.

    Examples:
        >>> parts = spark.range(4).groupBy("id").agg(F.theta_sketch_agg("id").alias("part"))
        >>> parts.select(F.theta_sketch_estimate(F.theta_intersection_agg("part"))).first()[0]
        0
    """
    return call("theta_intersection_agg", col)


def theta_union(col1: ColumnOrName, col2: ColumnOrName, lgNomEntries: Column | int | None = None) -> Column:
    """The union of two Theta sketches.

    Examples:
        >>> either = F.theta_union(F.theta_sketch_agg("id"), F.theta_sketch_agg(F.col("id") + 1))
        >>> spark.range(4).select(F.theta_sketch_estimate(either)).first()[0]
        5
    """
    return call("theta_union", col1, col2, lgNomEntries)


def theta_intersection(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The intersection of two Theta sketches.

    Examples:
        >>> both = F.theta_intersection(F.theta_sketch_agg("id"), F.theta_sketch_agg(F.col("id") + 1))
        >>> spark.range(4).select(F.theta_sketch_estimate(both)).first()[0]
        3
    """
    return call("theta_intersection", col1, col2)


def theta_difference(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """A Theta sketch of what only the first has seen.

    Examples:
        >>> first = F.theta_difference(F.theta_sketch_agg("id"), F.theta_sketch_agg(F.col("id") + 1))
        >>> spark.range(4).select(F.theta_sketch_estimate(first)).first()[0]
        1
    """
    return call("theta_difference", col1, col2)


def kll_sketch_agg_bigint(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A KLL sketch of a group's integers. A larger `k` is more precise.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.dtypes
        [('s', 'binary')]
    """
    return call("kll_sketch_agg_bigint", col, k)


def kll_merge_agg_bigint(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A group's KLL sketches of integers as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_bigint(F.kll_merge_agg_bigint("s"))).first()[0]
        5
    """
    return call("kll_merge_agg_bigint", col, k)


def kll_sketch_merge_bigint(left: ColumnOrName, right: ColumnOrName) -> Column:
    """Two KLL sketches of integers as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_bigint(F.kll_sketch_merge_bigint("s", "s"))).first()[0]
        10
    """
    return call("kll_sketch_merge_bigint", left, right)


def kll_sketch_get_n_bigint(col: ColumnOrName) -> Column:
    """How many integers a KLL sketch has seen.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_bigint("s")).first()[0]
        5
    """
    return call("kll_sketch_get_n_bigint", col)


def kll_sketch_get_quantile_bigint(sketch: ColumnOrName, rank: ColumnOrName) -> Column:
    """The value at a rank from 0 to 1, or at each of an array of ranks.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.select(F.kll_sketch_get_quantile_bigint("s", F.lit(0.5))).first()[0]
        2
    """
    return call("kll_sketch_get_quantile_bigint", sketch, rank)


def kll_sketch_get_rank_bigint(sketch: ColumnOrName, quantile: ColumnOrName) -> Column:
    """The share of the integers that do not exceed a value, or each of an array of values.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> sketches.select(F.kll_sketch_get_rank_bigint("s", F.lit(1).cast("bigint"))).first()[0]
        0.4
    """
    return call("kll_sketch_get_rank_bigint", sketch, quantile)


def kll_sketch_to_string_bigint(col: ColumnOrName) -> Column:
    """A summary of a KLL sketch of integers, for people to read.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_bigint("id").alias("s"))
        >>> "Summary" in sketches.select(F.kll_sketch_to_string_bigint("s")).first()[0]
        True
    """
    return call("kll_sketch_to_string_bigint", col)


def kll_sketch_agg_float(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A KLL sketch of a group's floats. A larger `k` is more precise.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.dtypes
        [('s', 'binary')]
    """
    return call("kll_sketch_agg_float", col, k)


def kll_merge_agg_float(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A group's KLL sketches of floats as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_float(F.kll_merge_agg_float("s"))).first()[0]
        5
    """
    return call("kll_merge_agg_float", col, k)


def kll_sketch_merge_float(left: ColumnOrName, right: ColumnOrName) -> Column:
    """Two KLL sketches of floats as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_float(F.kll_sketch_merge_float("s", "s"))).first()[0]
        10
    """
    return call("kll_sketch_merge_float", left, right)


def kll_sketch_get_n_float(col: ColumnOrName) -> Column:
    """How many floats a KLL sketch has seen.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_float("s")).first()[0]
        5
    """
    return call("kll_sketch_get_n_float", col)


def kll_sketch_get_quantile_float(sketch: ColumnOrName, rank: ColumnOrName) -> Column:
    """The value at a rank from 0 to 1, or at each of an array of ranks.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_quantile_float("s", F.lit(0.5))).first()[0]
        2.0
    """
    return call("kll_sketch_get_quantile_float", sketch, rank)


def kll_sketch_get_rank_float(sketch: ColumnOrName, quantile: ColumnOrName) -> Column:
    """The share of the floats that do not exceed a value, or each of an array of values.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_rank_float("s", F.lit(1).cast("float"))).first()[0]
        0.4
    """
    return call("kll_sketch_get_rank_float", sketch, quantile)


def kll_sketch_to_string_float(col: ColumnOrName) -> Column:
    """A summary of a KLL sketch of floats, for people to read.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_float(F.col("id").cast("float")).alias("s"))
        >>> "Summary" in sketches.select(F.kll_sketch_to_string_float("s")).first()[0]
        True
    """
    return call("kll_sketch_to_string_float", col)


def kll_sketch_agg_double(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A KLL sketch of a group's doubles. A larger `k` is more precise.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.dtypes
        [('s', 'binary')]
    """
    return call("kll_sketch_agg_double", col, k)


def kll_merge_agg_double(col: ColumnOrName, k: Column | int | None = None) -> Column:
    """A group's KLL sketches of doubles as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_double(F.kll_merge_agg_double("s"))).first()[0]
        5
    """
    return call("kll_merge_agg_double", col, k)


def kll_sketch_merge_double(left: ColumnOrName, right: ColumnOrName) -> Column:
    """Two KLL sketches of doubles as one.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_double(F.kll_sketch_merge_double("s", "s"))).first()[0]
        10
    """
    return call("kll_sketch_merge_double", left, right)


def kll_sketch_get_n_double(col: ColumnOrName) -> Column:
    """How many doubles a KLL sketch has seen.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_n_double("s")).first()[0]
        5
    """
    return call("kll_sketch_get_n_double", col)


def kll_sketch_get_quantile_double(sketch: ColumnOrName, rank: ColumnOrName) -> Column:
    """The value at a rank from 0 to 1, or at each of an array of ranks.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_quantile_double("s", F.lit(0.5))).first()[0]
        2.0
    """
    return call("kll_sketch_get_quantile_double", sketch, rank)


def kll_sketch_get_rank_double(sketch: ColumnOrName, quantile: ColumnOrName) -> Column:
    """The share of the doubles that do not exceed a value, or each of an array of values.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> sketches.select(F.kll_sketch_get_rank_double("s", F.lit(1).cast("double"))).first()[0]
        0.4
    """
    return call("kll_sketch_get_rank_double", sketch, quantile)


def kll_sketch_to_string_double(col: ColumnOrName) -> Column:
    """A summary of a KLL sketch of doubles, for people to read.

    Examples:
        >>> sketches = spark.range(5).select(F.kll_sketch_agg_double(F.col("id").cast("double")).alias("s"))
        >>> "Summary" in sketches.select(F.kll_sketch_to_string_double("s")).first()[0]
        True
    """
    return call("kll_sketch_to_string_double", col)
