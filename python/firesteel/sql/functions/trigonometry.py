"""Angles, in radians, and the hyperbolic functions."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cos",
    "cosh",
    "cot",
    "csc",
    "degrees",
    "hypot",
    "radians",
    "sec",
    "sin",
    "sinh",
    "tan",
    "tanh",
]


def sin(col: ColumnOrName) -> Column:
    """The sine.

    Examples:
        >>> spark.range(1).select(F.sin(F.lit(0))).first()[0]
        0.0
    """
    return call("sin", col)


def cos(col: ColumnOrName) -> Column:
    """The cosine.

    Examples:
        >>> spark.range(1).select(F.cos(F.lit(0))).first()[0]
        1.0
    """
    return call("cos", col)


def tan(col: ColumnOrName) -> Column:
    """The tangent.

    Examples:
        >>> spark.range(1).select(F.tan(F.lit(0))).first()[0]
        0.0
    """
    return call("tan", col)


def cot(col: ColumnOrName) -> Column:
    """One over the tangent.

    Examples:
        >>> spark.range(1).select(F.cot(F.lit(0))).first()[0]
        inf
    """
    return call("cot", col)


def sec(col: ColumnOrName) -> Column:
    """One over the cosine.

    Examples:
        >>> spark.range(1).select(F.sec(F.lit(0))).first()[0]
        1.0
    """
    return call("sec", col)


def csc(col: ColumnOrName) -> Column:
    """One over the sine.

    Examples:
        >>> spark.range(1).select(F.csc(F.lit(0))).first()[0]
        inf
    """
    return call("csc", col)


def asin(col: ColumnOrName) -> Column:
    """The angle that has this sine.

    Examples:
        >>> spark.range(1).select(F.asin(F.lit(1))).first()[0]
        1.5707963267948966
    """
    return call("asin", col)


def acos(col: ColumnOrName) -> Column:
    """The angle that has this cosine.

    Examples:
        >>> spark.range(1).select(F.acos(F.lit(1))).first()[0]
        0.0
    """
    return call("acos", col)


def atan(col: ColumnOrName) -> Column:
    """The angle that has this tangent.

    Examples:
        >>> spark.range(1).select(F.atan(F.lit(1))).first()[0]
        0.7853981633974483
    """
    return call("atan", col)


def atan2(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    """The angle of the point whose y is `col1` and whose x is `col2`.

    Examples:
        >>> spark.range(1).select(F.atan2(0, -1)).first()[0]
        3.141592653589793
    """
    return call("atan2", col1, col2)


def sinh(col: ColumnOrName) -> Column:
    """The hyperbolic sine.

    Examples:
        >>> spark.range(1).select(F.sinh(F.lit(0))).first()[0]
        0.0
    """
    return call("sinh", col)


def cosh(col: ColumnOrName) -> Column:
    """The hyperbolic cosine.

    Examples:
        >>> spark.range(1).select(F.cosh(F.lit(0))).first()[0]
        1.0
    """
    return call("cosh", col)


def tanh(col: ColumnOrName) -> Column:
    """The hyperbolic tangent.

    Examples:
        >>> spark.range(1).select(F.tanh(F.lit(50))).first()[0]
        1.0
    """
    return call("tanh", col)


def asinh(col: ColumnOrName) -> Column:
    """The inverse of `sinh`.

    Examples:
        >>> spark.range(1).select(F.asinh(F.lit(0))).first()[0]
        0.0
    """
    return call("asinh", col)


def acosh(col: ColumnOrName) -> Column:
    """The inverse of `cosh`.

    Examples:
        >>> spark.range(1).select(F.acosh(F.lit(1))).first()[0]
        0.0
    """
    return call("acosh", col)


def atanh(col: ColumnOrName) -> Column:
    """The inverse of `tanh`.

    Examples:
        >>> spark.range(1).select(F.atanh(F.lit(1))).first()[0]
        inf
    """
    return call("atanh", col)


def hypot(col1: ColumnOrName | float, col2: ColumnOrName | float) -> Column:
    """The long side of a right triangle, without overflow on the way.

    Examples:
        >>> spark.range(1).select(F.hypot(3, 4)).first()[0]
        5.0
    """
    return call("hypot", col1, col2)


def degrees(col: ColumnOrName) -> Column:
    """An angle in degrees, from radians.

    Examples:
        >>> spark.range(1).select(F.degrees(F.pi())).first()[0]
        180.0
    """
    return call("degrees", col)


def radians(col: ColumnOrName) -> Column:
    """An angle in radians, from degrees.

    Examples:
        >>> spark.range(1).select(F.radians(F.lit(180))).first()[0]
        3.141592653589793
    """
    return call("radians", col)
