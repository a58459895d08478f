"""Functions of a row's place in its window. Each needs `Column.over`."""

from __future__ import annotations

from typing import Any

from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call

__all__ = [
    "cume_dist",
    "dense_rank",
    "lag",
    "lead",
    "nth_value",
    "ntile",
    "percent_rank",
    "rank",
    "row_number",
]


def row_number() -> Column:
    """The row's position, from 1.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.row_number().over(Window.orderBy("id"))).collect()]
        [1, 2]
    """
    return call("row_number")


def rank() -> Column:
    """One more than the rows that sort before this one: ties share a rank and leave a gap.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.rank().over(Window.orderBy("id"))).collect()]
        [1, 2]
    """
    return call("rank")


def dense_rank() -> Column:
    """`rank` without gaps after ties.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.dense_rank().over(Window.orderBy("id"))).collect()]
        [1, 2]
    """
    return call("dense_rank")


def percent_rank() -> Column:
    """`rank`, scaled to run from 0 to 1.

    Examples:
        >>> [row[0] for row in spark.range(3).select(F.percent_rank().over(Window.orderBy("id"))).collect()]
        [0.0, 0.5, 1.0]
    """
    return call("percent_rank")


def cume_dist() -> Column:
    """The share of rows that sort before this one or tie with it.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.cume_dist().over(Window.orderBy("id"))).collect()]
        [0.5, 1.0]
    """
    return call("cume_dist")


def ntile(n: int) -> Column:
    """Which of `n` nearly equal runs the row is in, from 1.

    Examples:
        >>> [row[0] for row in spark.range(3).select(F.ntile(2).over(Window.orderBy("id"))).collect()]
        [1, 1, 2]
    """
    return call("ntile", n)


def lag(col: ColumnOrName, offset: int = 1, default: Any = None) -> Column:
    """The value `offset` rows earlier, or `default` if there is no such row.

    Examples:
        >>> [row[0] for row in spark.range(3).select(F.lag("id").over(Window.orderBy("id"))).collect()]
        [None, 0, 1]
    """
    return call("lag", col, offset, literal(default))


def lead(col: ColumnOrName, offset: int = 1, default: Any = None) -> Column:
    """The value `offset` rows later, or `default` if there is no such row.

    Examples:
        >>> [row[0] for row in spark.range(3).select(F.lead("id").over(Window.orderBy("id"))).collect()]
        [1, 2, None]
    """
    return call("lead", col, offset, literal(default))


def nth_value(col: ColumnOrName, offset: int, ignoreNulls: bool | None = False) -> Column:
    """The value in the frame's row number `offset`, from 1.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.nth_value("id", 2).over(Window.orderBy("id"))).collect()]
        [None, 1]
    """
    return call("nth_value", col, offset, ignore_nulls=bool(ignoreNulls))
