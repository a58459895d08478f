"""Functions that take a Python function of Columns. It is called once, to build an expression."""

from __future__ import annotations

from collections.abc import Callable

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call, lambda_of

__all__ = [
    "aggregate",
    "array_sort",
    "exists",
    "filter",
    "forall",
    "map_filter",
    "map_zip_with",
    "reduce",
    "transform",
    "transform_keys",
    "transform_values",
    "zip_with",
]


def transform(col: ColumnOrName, f: Callable[[Column], Column] | Callable[[Column, Column], Column]) -> Column:
    """`f` of each element, or of each element and its position from 0.

    Examples:
        >>> spark.range(1).select(F.transform(F.lit([4, 5]), lambda n: n * 2)).first()[0]
        [8, 10]
    """
    return call("transform", col, lambda_of(f))


def filter(col: ColumnOrName, f: Callable[[Column], Column] | Callable[[Column, Column], Column]) -> Column:
    """The elements for which `f` is true. It may take the position too.

    Examples:
        >>> spark.range(1).select(F.filter(F.lit([4, 5]), lambda n: n > 4)).first()[0]
        [5]
    """
    return call("filter", col, lambda_of(f))


def exists(col: ColumnOrName, f: Callable[[Column], Column]) -> Column:
    """Whether `f` is true for some element.

    Examples:
        >>> spark.range(1).select(F.exists(F.lit([4, 5]), lambda n: n > 4)).first()[0]
        True
    """
    return call("exists", col, lambda_of(f))


def forall(col: ColumnOrName, f: Callable[[Column], Column]) -> Column:
    """Whether `f` is true for every element.

    Examples:
        >>> spark.range(1).select(F.forall(F.lit([4, 5]), lambda n: n > 4)).first()[0]
        False
    """
    return call("forall", col, lambda_of(f))


def aggregate(
    col: ColumnOrName,
    initialValue: ColumnOrName,
    merge: Callable[[Column, Column], Column],
    finish: Callable[[Column], Column] | None = None,
) -> Column:
    """Folds the elements into `initialValue` by `merge`, and ends with `finish`.

    Examples:
        >>> spark.range(1).select(F.aggregate(F.lit([4, 5]), F.lit(0), lambda total, n: total + n)).first()[0]
        9
    """
    return call("aggregate", col, initialValue, lambda_of(merge), finish and lambda_of(finish))


def reduce(
    col: ColumnOrName,
    initialValue: ColumnOrName,
    merge: Callable[[Column, Column], Column],
    finish: Callable[[Column], Column] | None = None,
) -> Column:
    """The same as `aggregate`.

    Examples:
        >>> spark.range(1).select(F.reduce(F.lit([4, 5]), F.lit(1), lambda total, n: total * n)).first()[0]
        20
    """
    return call("reduce", col, initialValue, lambda_of(merge), finish and lambda_of(finish))


def array_sort(col: ColumnOrName, comparator: Callable[[Column, Column], Column] | None = None) -> Column:
    """The elements in order with nulls last, or by a `comparator` that gives -1, 0 or 1.

    Examples:
        >>> spark.range(1).select(F.array_sort(F.lit([5, None, 4]))).first()[0]
        [4, 5, None]
    """
    return call("array_sort", col, comparator and lambda_of(comparator))


def zip_with(left: ColumnOrName, right: ColumnOrName, f: Callable[[Column, Column], Column]) -> Column:
    """`f` of the two elements at each position. The shorter array is filled with nulls.

    Examples:
        >>> spark.range(1).select(F.zip_with(F.lit([4, 5]), F.lit([1, 2]), lambda a, b: a - b)).first()[0]
        [3, 3]
    """
    return call("zip_with", left, right, lambda_of(f))


def transform_keys(col: ColumnOrName, f: Callable[[Column, Column], Column]) -> Column:
    """The map with `f(key, value)` as its keys.

    Examples:
        >>> value = F.transform_keys(F.create_map(F.lit("a"), F.lit(1)), lambda k, v: F.upper(k))
        >>> spark.range(1).select(value).first()[0]
        {'A': 1}
    """
    return call("transform_keys", col, lambda_of(f))


def transform_values(col: ColumnOrName, f: Callable[[Column, Column], Column]) -> Column:
    """The map with `f(key, value)` as its values.

    Examples:
        >>> spark.range(1).select(F.transform_values(F.create_map(F.lit("a"), F.lit(1)), lambda k, v: v + 1)).first()[0]
        {'a': 2}
    """
    return call("transform_values", col, lambda_of(f))


def map_filter(col: ColumnOrName, f: Callable[[Column, Column], Column]) -> Column:
    """The entries for which `f(key, value)` is true.

    Examples:
        >>> spark.range(1).select(F.map_filter(F.create_map(F.lit("a"), F.lit(1)), lambda k, v: v > 1)).first()[0]
        {}
    """
    return call("map_filter", col, lambda_of(f))


def map_zip_with(col1: ColumnOrName, col2: ColumnOrName, f: Callable[[Column, Column, Column], Column]) -> Column:
    """For each key of either map, `f` of the key and its two values.

    Examples:
        >>> depths = F.create_map(F.lit("a"), F.lit(1))
        >>> spark.range(1).select(F.map_zip_with(depths, depths, lambda k, a, b: a + b)).first()[0]
        {'a': 2}
    """
    return call("map_zip_with", col1, col2, lambda_of(f))
