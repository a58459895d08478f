"""Choosing between values, and tests for missing ones."""

from __future__ import annotations

from typing import Any

from firesteel.sql._node import Node
from firesteel.sql.column import Column, ColumnOrName, literal, to_columns
from firesteel.sql.functions._call import call, optional

__all__ = [
    "assert_true",
    "coalesce",
    "equal_null",
    "greatest",
    "ifnull",
    "isnan",
    "isnotnull",
    "isnull",
    "least",
    "nanvl",
    "nullif",
    "nullifzero",
    "nvl",
    "nvl2",
    "raise_error",
    "when",
    "zeroifnull",
]


def when(condition: Column, value: Any) -> Column:
    """`value` where `condition` is true. Chain `.when` for more branches and `.otherwise` for the rest.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.when(F.col("id") < 1, "none").otherwise("some")).collect()]
        ['none', 'some']
    """
    return Column(Node("case")).when(condition, value)


def coalesce(*cols: ColumnOrName) -> Column:
    """The first argument that is not null.

    Examples:
        >>> spark.range(1).select(F.coalesce(F.lit(None), "id")).first()[0]
        0
    """
    return call("coalesce", *to_columns(cols))


def nvl(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """`col1`, or where that is null, `col2`.

    Examples:
        >>> spark.range(1).select(F.nvl(F.lit(None), "id")).first()[0]
        0
    """
    return call("nvl", col1, col2)


def ifnull(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The same as `nvl`.

    Examples:
        >>> spark.range(1).select(F.ifnull(F.lit(None), "id")).first()[0]
        0
    """
    return call("ifnull", col1, col2)


def nullif(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """`col1`, or null where it equals `col2`.

    Examples:
        >>> [row[0] for row in spark.range(2).select(F.nullif("id", F.lit(0))).collect()]
        [None, 1]
    """
    return call("nullif", col1, col2)


def nanvl(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """`col1`, or where that is NaN, `col2`.

    Examples:
        >>> spark.range(1).select(F.nanvl(F.lit(float("nan")), F.lit(1.5))).first()[0]
        1.5
    """
    return call("nanvl", col1, col2)


def isnull(col: ColumnOrName) -> Column:
    """Whether the value is missing.

    Examples:
        >>> spark.range(1).select(F.isnull("id")).first()[0]
        False
    """
    return call("isnull", col)


def isnotnull(col: ColumnOrName) -> Column:
    """Whether there is a value.

    Examples:
        >>> spark.range(1).select(F.isnotnull("id")).first()[0]
        True
    """
    return call("isnotnull", col)


def isnan(col: ColumnOrName) -> Column:
    """Whether the value is floating point's "not a number", which null is not.

    Examples:
        >>> spark.range(1).select(F.isnan(F.lit(float("nan")))).first()[0]
        True
    """
    return call("isnan", col)


def greatest(*cols: ColumnOrName) -> Column:
    """The largest of a row's values, nulls aside.

    Examples:
        >>> spark.range(1).select(F.greatest("id", F.lit(4), F.lit(None))).first()[0]
        4
    """
    return call("greatest", *to_columns(cols))


def least(*cols: ColumnOrName) -> Column:
    """The smallest of a row's values, nulls aside.

    Examples:
        >>> spark.range(1).select(F.least("id", F.lit(4), F.lit(None))).first()[0]
        0
    """
    return call("least", *to_columns(cols))


def nullifzero(col: ColumnOrName) -> Column:
    """Null in place of zero.

    Examples:
        >>> spark.range(1).select(F.nullifzero(F.lit(0))).first()[0] is None
        True
    """
    return call("nullifzero", col)


def zeroifnull(col: ColumnOrName) -> Column:
    """Zero in place of null.

    Examples:
        >>> spark.range(1).select(F.zeroifnull(F.lit(None).cast("int"))).first()[0]
        0
    """
    return call("zeroifnull", col)


def nvl2(col1: ColumnOrName, col2: ColumnOrName, col3: ColumnOrName) -> Column:
    """`col2` where `col1` has a value, and `col3` where it is null.

    Examples:
        >>> spark.range(1).select(F.nvl2(F.lit(None), F.lit("some"), F.lit("none"))).first()[0]
        'none'
    """
    return call("nvl2", col1, col2, col3)


def equal_null(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """Equality under which two nulls are equal, and which is never null itself.

    Examples:
        >>> spark.range(1).select(F.equal_null(F.lit(None), F.lit(None))).first()[0]
        True
    """
    return call("equal_null", col1, col2)


def assert_true(col: ColumnOrName, errMsg: Column | str | None = None) -> Column:
    """Fails the query, with `errMsg`, at a row where `col` is not true.

    Examples:
        >>> spark.range(3).select(F.assert_true(F.col("id") < 3).alias("checked")).first()
        Row(checked=None)
    """
    return call("assert_true", col, optional(errMsg))


def raise_error(errMsg: Column | str) -> Column:
    """Fails the query with `errMsg` at the first row that reaches it.

    Examples:
        >>> spark.range(3).select(F.when(F.col("id") > 5, F.raise_error("too deep")).otherwise(0)).first()[0]
        0
    """
    return call("raise_error", literal(errMsg))
