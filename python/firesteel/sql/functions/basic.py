"""Columns, constants, sort keys and other building blocks."""

from __future__ import annotations

from typing import Any

from firesteel.errors._arguments import expect
from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, literal, to_column
from firesteel.sql.dataframe import DataFrame
from firesteel.sql.functions._call import call

__all__ = [
    "asc",
    "asc_nulls_first",
    "asc_nulls_last",
    "broadcast",
    "call_function",
    "col",
    "column",
    "desc",
    "desc_nulls_first",
    "desc_nulls_last",
    "expr",
    "lit",
    "monotonically_increasing_id",
    "spark_partition_id",
]


def col(col: str) -> Column:
    """The column of this name. Dots lead into structs, and backticks protect a name that has one.

    Examples:
        >>> spark.range(1).select(F.col("id") + 1).first()[0]
        1
    """
    return to_column(col)


column = col


def lit(col: Any) -> Column:
    """A constant: None, a number, text, bytes, a date or time, a NumPy value, or a list of these.

    Examples:
        >>> spark.range(1).select(F.lit([4, 5])).first()[0]
        [4, 5]
    """
    return literal(col)


def expr(str: str) -> Column:
    """An expression written in SQL.

    Examples:
        >>> spark.range(1).select(F.expr("id + 6 * 7")).first()[0]
        42
    """
    return Column(Node("sql", (), (str,)))


def call_function(funcName: str, *cols: ColumnOrName) -> Column:
    """Any function, built in or registered, by its name in SQL.

    Examples:
        >>> spark.range(1).select(F.call_function("upper", F.lit("pier"))).first()[0]
        'PIER'
    """
    return call(funcName, *map(to_column, cols))


def spark_partition_id() -> Column:
    """The number of the partition that a row is in.

    Examples:
        >>> [row[0] for row in spark.range(4, numPartitions=2).select(F.spark_partition_id()).collect()]
        [0, 0, 1, 1]
    """
    return call("spark_partition_id")


def monotonically_increasing_id() -> Column:
    """A number that grows from row to row, with a jump at each new partition.

    Examples:
        >>> [row[0] for row in spark.range(2, numPartitions=1).select(F.monotonically_increasing_id()).collect()]
        [0, 1]
    """
    return call("monotonically_increasing_id")


def asc(col: ColumnOrName) -> Column:
    """A sort key: smallest first, after the nulls.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc("value")).collect()]
        [None, 1, 2]
    """
    return to_column(col).asc()


def asc_nulls_first(col: ColumnOrName) -> Column:
    """A sort key: the same as `asc`.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc_nulls_first("value")).collect()]
        [None, 1, 2]
    """
    return to_column(col).asc_nulls_first()


def asc_nulls_last(col: ColumnOrName) -> Column:
    """A sort key: smallest first, and nulls at the end.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.asc_nulls_last("value")).collect()]
        [1, 2, None]
    """
    return to_column(col).asc_nulls_last()


def desc(col: ColumnOrName) -> Column:
    """A sort key: largest first, and nulls at the end.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc("value")).collect()]
        [2, 1, None]
    """
    return to_column(col).desc()


def desc_nulls_first(col: ColumnOrName) -> Column:
    """A sort key: largest first, after the nulls.

    Examples:
        >>> [row[0] for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc_nulls_first("value")).collect()]
        [None, 2, 1]
    """
    return to_column(col).desc_nulls_first()


def desc_nulls_last(col: ColumnOrName) -> Column:
    """A sort key: the same as `desc`.

    Examples:
        >>> [row.value for row in spark.createDataFrame([2, None, 1], "int").sort(F.desc_nulls_last("value")).collect()]
        [2, 1, None]
    """
    return to_column(col).desc_nulls_last()


def broadcast(df: DataFrame) -> DataFrame:
    """Mark the side of a join that is small enough to share whole.

    Examples:
        >>> spark.range(9).join(F.broadcast(spark.range(2)), "id").count()
        2
    """
    return expect("df", df, DataFrame).hint("broadcast")
