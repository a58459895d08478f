"""Functions of numbers."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "abs",
    "bround",
    "cbrt",
    "ceil",
    "ceiling",
    "e",
    "exp",
    "expm1",
    "factorial",
    "floor",
    "ln",
    "log",
    "log1p",
    "log2",
    "log10",
    "negate",
    "negative",
    "pi",
    "pmod",
    "positive",
    "pow",
    "power",
    "rand",
    "randn",
    "rint",
    "round",
    "sign",
    "signum",
    "sqrt",
    "try_add",
    "try_divide",
    "try_mod",
    "try_multiply",
    "try_subtract",
    "uniform",
    "width_bucket",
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


def bround(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    """Rounds to `scale` places, with halves going to the even neighbour.

    Examples:
        >>> spark.range(1).select(F.bround(F.lit(2.5), 0)).first()[0]
        2.0
    """
    return call("bround", col, scale)


def ceiling(col: ColumnOrName, scale: Column | int | None = None) -> Column:
    """The same as `ceil`.

    Examples:
        >>> spark.range(1).select(F.ceiling(F.lit(2.1))).first()[0]
        3
    """
    return call("ceiling", col, scale)


def cbrt(col: ColumnOrName) -> Column:
    """The cube root.

    Examples:
        >>> spark.range(1).select(F.cbrt(F.lit(27))).first()[0]
        3.0
    """
    return call("cbrt", col)


def rint(col: ColumnOrName) -> Column:
    """The nearest whole number as a double, with halves going to the even one.

    Examples:
        >>> spark.range(1).select(F.rint(F.lit(3.5))).first()[0]
        4.0
    """
    return call("rint", col)


def e() -> Column:
    """Euler's number.

    Examples:
        >>> spark.range(1).select(F.e()).first()[0]
        2.718281828459045
    """
    return call("e")


def pi() -> Column:
    """A circle's circumference over its diameter.

    Examples:
        >>> spark.range(1).select(F.pi()).first()[0]
        3.141592653589793
    """
    return call("pi")


def expm1(col: ColumnOrName) -> Column:
    """`exp(col) - 1`, precise for values near zero.

    Examples:
        >>> spark.range(1).select(F.expm1(F.lit(1e-10))).first()[0]
        1.00000000005e-10
    """
    return call("expm1", col)


def ln(col: ColumnOrName) -> Column:
    """The logarithm to base e. Null unless `col` is positive.

    Examples:
        >>> spark.range(1).select(F.ln(F.lit(1))).first()[0]
        0.0
    """
    return call("ln", col)


def log1p(col: ColumnOrName) -> Column:
    """`ln(1 + col)`, precise for values near zero.

    Examples:
        >>> spark.range(1).select(F.log1p(F.lit(1e-10))).first()[0]
        9.999999999500001e-11
    """
    return call("log1p", col)


def log2(col: ColumnOrName) -> Column:
    """The logarithm to base 2.

    Examples:
        >>> spark.range(1).select(F.log2(F.lit(1024))).first()[0]
        10.0
    """
    return call("log2", col)


def factorial(col: ColumnOrName) -> Column:
    """The product of the numbers up to `col`. Null outside 0 to 20.

    Examples:
        >>> spark.range(1).select(F.factorial(F.lit(5))).first()[0]
        120
    """
    return call("factorial", col)


def negative(col: ColumnOrName) -> Column:
    """The value with its sign turned.

    Examples:
        >>> spark.range(1).select(F.negative(F.lit(4))).first()[0]
        -4
    """
    return call("negative", col)


negate = negative


def positive(col: ColumnOrName) -> Column:
    """The value as it is, like a leading `+`.

    Examples:
        >>> spark.range(1).select(F.positive(F.lit(-4))).first()[0]
        -4
    """
    return call("positive", col)


def signum(col: ColumnOrName) -> Column:
    """-1, 0 or 1 as a double, by the value's sign.

    Examples:
        >>> spark.range(1).select(F.signum(F.lit(-7))).first()[0]
        -1.0
    """
    return call("signum", col)


def sign(col: ColumnOrName) -> Column:
    """The same as `signum`.

    Examples:
        >>> spark.range(1).select(F.sign(F.lit(7))).first()[0]
        1.0
    """
    return call("sign", col)


def pmod(dividend: ColumnOrName | float, divisor: ColumnOrName | float) -> Column:
    """The remainder that is not negative for a positive divisor.

    Examples:
        >>> spark.range(1).select(F.pmod(-7, 3)).first()[0]
        2
    """
    return call("pmod", dividend, divisor)


def try_add(left: ColumnOrName, right: ColumnOrName) -> Column:
    """A sum that is null where it would overflow.

    Examples:
        >>> spark.range(1).select(F.try_add(F.lit(2147483647), F.lit(1))).first()[0] is None
        True
    """
    return call("try_add", left, right)


def try_subtract(left: ColumnOrName, right: ColumnOrName) -> Column:
    """A difference that is null where it would overflow.

    Examples:
        >>> spark.range(1).select(F.try_subtract(F.lit(5), F.lit(3))).first()[0]
        2
    """
    return call("try_subtract", left, right)


def try_multiply(left: ColumnOrName, right: ColumnOrName) -> Column:
    """A product that is null where it would overflow.

    Examples:
        >>> spark.range(1).select(F.try_multiply(F.lit(65536), F.lit(65536))).first()[0] is None
        True
    """
    return call("try_multiply", left, right)


def try_divide(left: ColumnOrName, right: ColumnOrName) -> Column:
    """A quotient that is null where the divisor is zero.

    Examples:
        >>> spark.range(1).select(F.try_divide(F.lit(1), F.lit(0))).first()[0] is None
        True
    """
    return call("try_divide", left, right)


def try_mod(left: ColumnOrName, right: ColumnOrName) -> Column:
    """A remainder that is null where the divisor is zero.

    Examples:
        >>> spark.range(1).select(F.try_mod(F.lit(7), F.lit(4))).first()[0]
        3
    """
    return call("try_mod", left, right)


def uniform(min: Column | float, max: Column | float, seed: Column | int | None = None) -> Column:
    """A random number from `min` up to `max`, whole if both are.

    Examples:
        >>> spark.range(1).select(F.uniform(5, 6, 1)).first()[0]
        5
    """
    return call("uniform", min, max, seed)


def width_bucket(v: ColumnOrName, min: ColumnOrName, max: ColumnOrName, numBucket: ColumnOrName | int) -> Column:
    """Which of `numBucket` equal parts of `min` to `max` holds `v`. The first is 1.

    Examples:
        >>> spark.range(1).select(F.width_bucket(F.lit(35), F.lit(0), F.lit(100), 10)).first()[0]
        4
    """
    return call("width_bucket", v, min, max, numBucket)
