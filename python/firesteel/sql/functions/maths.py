"""Functions of numbers."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "abs",
    "ceil",
    "exp",
    "floor",
    "log",
    "log10",
    "pow",
    "power",
    "rand",
    "randn",
    "round",
    "sqrt",
]


def abs(col: ColumnOrName) -> Column:
    """The number without its sign.

    Examples:
        >>> spark.range(1).select(F.abs(F.lit(-4))).first()[0]
        4
    """
    return call("abs", col)


def round(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    """The number at `scale` decimal places (0), with halves going away from zero.

    Examples:
        >>> spark.range(1).select(F.round(F.lit(2.25), 1)).first()[0]
        2.3
    """
    return call("round", col, scale)


def floor(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    """The number rounded down, to a whole one or to `scale` places.

    Examples:
        >>> spark.range(1).select(F.floor(F.lit(-2.5))).first()[0]
        -3
    """
    return call("floor", col, scale)


def ceil(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    """The number rounded up, to a whole one or to `scale` places.

    Examples:
        >>> spark.range(1).select(F.ceil(F.lit(2.1))).first()[0]
        3
    """
    return call("ceil", col, scale)


def sqrt(col: ColumnOrName) -> Column:
    """The square root.

    Examples:
        >>> spark.range(1).select(F.sqrt(F.lit(9))).first()[0]
        3.0
    """
    return call("sqrt", col)


def pow(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    """`col1` to the power `col2`.

    Examples:
        >>> spark.range(1).select(F.pow(2, 10)).first()[0]
        1024.0
    """
    return call("power", col1, col2)


power = pow


def exp(col: ColumnOrName) -> Column:
    """e to this power.

    Examples:
        >>> spark.range(1).select(F.exp("id")).first()[0]
        1.0
    """
    return call("exp", col)


def log(arg1: ColumnOrName | float, arg2: ColumnOrName | None = None) -> Column:
    """The natural logarithm; with two arguments, the logarithm of the second to the base of the first.

    Examples:
        >>> spark.range(1).select(F.log(2.0, F.lit(8))).first()[0]
        3.0
    """
    return call("ln", arg1) if arg2 is None else call("log", arg1, arg2)


def log10(col: ColumnOrName) -> Column:
    """The logarithm to base 10.

    Examples:
        >>> spark.range(1).select(F.log10(F.lit(100))).first()[0]
        2.0
    """
    return call("log10", col)


def rand(seed: int | None = None) -> Column:
    """A random number, at least 0 and below 1. A seed repeats the numbers for the same partitions.

    Examples:
        >>> spark.range(1).select(F.rand(7) < 1).first()[0]
        True
    """
    return call("rand", seed)


def randn(seed: int | None = None) -> Column:
    """A random number from the standard normal distribution.

    Examples:
        >>> spark.range(1).select(F.abs(F.randn(7)) < 9).first()[0]
        True
    """
    return call("randn", seed)
