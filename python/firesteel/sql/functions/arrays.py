"""Functions of arrays. Positions count from 1, unless it says otherwise."""

from __future__ import annotations

from typing import Any

from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call, optional

__all__ = [
    "array_append",
    "array_compact",
    "array_distinct",
    "array_except",
    "array_insert",
    "array_intersect",
    "array_join",
    "array_max",
    "array_min",
    "array_position",
    "array_prepend",
    "array_remove",
    "array_repeat",
    "array_size",
    "array_union",
    "arrays_overlap",
    "arrays_zip",
    "cardinality",
    "flatten",
    "get",
    "reverse",
    "sequence",
    "shuffle",
    "slice",
    "sort_array",
    "try_element_at",
]


def array_size(col: ColumnOrName) -> Column:
    """How many elements there are.

    Examples:
        >>> spark.range(1).select(F.array_size(F.lit([4, 5]))).first()[0]
        2
    """
    return call("array_size", col)


def cardinality(col: ColumnOrName) -> Column:
    """The same as `size`.

    Examples:
        >>> spark.range(1).select(F.cardinality(F.lit([4, 5]))).first()[0]
        2
    """
    return call("cardinality", col)


def get(col: ColumnOrName, index: ColumnOrName | int) -> Column:
    """The element at `index`, counted from 0, or null if there is none.

    Examples:
        >>> spark.range(1).select(F.get(F.lit([4, 5]), 1)).first()[0]
        5
    """
    return call("get", col, index)


def try_element_at(col: ColumnOrName, extraction: ColumnOrName) -> Column:
    """`element_at`, with null beyond the end.

    Examples:
        >>> spark.range(1).select(F.try_element_at(F.lit([4, 5]), F.lit(3))).first()[0] is None
        True
    """
    return call("try_element_at", col, extraction)


def array_position(col: ColumnOrName, value: Any) -> Column:
    """Where `value` first occurs, or 0.

    Examples:
        >>> spark.range(1).select(F.array_position(F.lit([4, 5]), 5)).first()[0]
        2
    """
    return call("array_position", col, literal(value))


def array_max(col: ColumnOrName) -> Column:
    """The greatest element.

    Examples:
        >>> spark.range(1).select(F.array_max(F.lit([4, 9, 5]))).first()[0]
        9
    """
    return call("array_max", col)


def array_min(col: ColumnOrName) -> Column:
    """The least element.

    Examples:
        >>> spark.range(1).select(F.array_min(F.lit([4, 9, 5]))).first()[0]
        4
    """
    return call("array_min", col)


def array_append(col: ColumnOrName, value: Any) -> Column:
    """The array with `value` at its end.

    Examples:
        >>> spark.range(1).select(F.array_append(F.lit([4]), 5)).first()[0]
        [4, 5]
    """
    return call("array_append", col, literal(value))


def array_prepend(col: ColumnOrName, value: Any) -> Column:
    """The array with `value` at its start.

    Examples:
        >>> spark.range(1).select(F.array_prepend(F.lit([4]), 5)).first()[0]
        [5, 4]
    """
    return call("array_prepend", col, literal(value))


def array_insert(arr: ColumnOrName, pos: ColumnOrName | int, value: Any) -> Column:
    """The array with `value` put in at `pos`, which counts from the end if negative.

    Examples:
        >>> spark.range(1).select(F.array_insert(F.lit([4, 6]), 2, 5)).first()[0]
        [4, 5, 6]
    """
    return call("array_insert", arr, pos, literal(value))


def array_remove(col: ColumnOrName, element: Any) -> Column:
    """The array without any element equal to `element`.

    Examples:
        >>> spark.range(1).select(F.array_remove(F.lit([4, 5, 4]), 4)).first()[0]
        [5]
    """
    return call("array_remove", col, literal(element))


def array_compact(col: ColumnOrName) -> Column:
    """The array without its nulls.

    Examples:
        >>> spark.range(1).select(F.array_compact(F.lit([4, None]))).first()[0]
        [4]
    """
    return call("array_compact", col)


def array_distinct(col: ColumnOrName) -> Column:
    """The first of each set of equal elements.

    Examples:
        >>> spark.range(1).select(F.array_distinct(F.lit([4, 5, 4]))).first()[0]
        [4, 5]
    """
    return call("array_distinct", col)


def array_union(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The distinct elements of both arrays.

    Examples:
        >>> spark.range(1).select(F.array_union(F.lit([4, 5]), F.lit([5, 6]))).first()[0]
        [4, 5, 6]
    """
    return call("array_union", col1, col2)


def array_intersect(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The distinct elements that both arrays have.

    Examples:
        >>> spark.range(1).select(F.array_intersect(F.lit([4, 5]), F.lit([5, 6]))).first()[0]
        [5]
    """
    return call("array_intersect", col1, col2)


def array_except(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """The distinct elements that only `col1` has.

    Examples:
        >>> spark.range(1).select(F.array_except(F.lit([4, 5]), F.lit([5, 6]))).first()[0]
        [4]
    """
    return call("array_except", col1, col2)


def arrays_overlap(a1: ColumnOrName, a2: ColumnOrName) -> Column:
    """Whether the arrays share an element. Null if they might, through a null.

    Examples:
        >>> spark.range(1).select(F.arrays_overlap(F.lit([4, 5]), F.lit([5, 6]))).first()[0]
        True
    """
    return call("arrays_overlap", a1, a2)


def arrays_zip(*cols: ColumnOrName) -> Column:
    """A struct of the elements at each position.

    Examples:
        >>> [tuple(pair) for pair in spark.range(1).select(F.arrays_zip(F.lit([4, 5]), F.lit([6]))).first()[0]]
        [(4, 6), (5, None)]
    """
    return call("arrays_zip", *cols)


def array_join(col: ColumnOrName, delimiter: str, null_replacement: str | None = None) -> Column:
    """The elements as one text. Nulls are left out, or shown as `null_replacement`.

    Examples:
        >>> spark.range(1).select(F.array_join(F.lit(["a", None, "b"]), "-")).first()[0]
        'a-b'
    """
    return call("array_join", col, literal(delimiter), optional(null_replacement))


def array_repeat(col: ColumnOrName, count: ColumnOrName | int) -> Column:
    """An array of one value, `count` times.

    Examples:
        >>> spark.range(1).select(F.array_repeat(F.lit("a"), 3)).first()[0]
        ['a', 'a', 'a']
    """
    return call("array_repeat", col, count)


def flatten(col: ColumnOrName) -> Column:
    """The elements of an array of arrays, as one array.

    Examples:
        >>> spark.range(1).select(F.flatten(F.lit([[4], [5, 6]]))).first()[0]
        [4, 5, 6]
    """
    return call("flatten", col)


def slice(x: ColumnOrName, start: ColumnOrName | int, length: ColumnOrName | int) -> Column:
    """`length` elements from `start` on.

    Examples:
        >>> spark.range(1).select(F.slice(F.lit([4, 5, 6]), 2, 2)).first()[0]
        [5, 6]
    """
    return call("slice", x, start, length)


def reverse(col: ColumnOrName) -> Column:
    """An array, or text, back to front.

    Examples:
        >>> spark.range(1).select(F.reverse(F.lit([4, 5]))).first()[0]
        [5, 4]
    """
    return call("reverse", col)


def sort_array(col: ColumnOrName, asc: bool = True) -> Column:
    """The elements in order. Nulls count as least.

    Examples:
        >>> spark.range(1).select(F.sort_array(F.lit([5, None, 4]))).first()[0]
        [None, 4, 5]
    """
    return call("sort_array", col, asc)


def shuffle(col: ColumnOrName, seed: Column | int | None = None) -> Column:
    """The elements in a random order.

    Examples:
        >>> sorted(spark.range(1).select(F.shuffle(F.lit([4, 5, 6]))).first()[0])
        [4, 5, 6]
    """
    return call("shuffle", col, seed)


def sequence(start: ColumnOrName, stop: ColumnOrName, step: ColumnOrName | None = None) -> Column:
    """The numbers or times from `start` to `stop`, both included.

    Examples:
        >>> spark.range(1).select(F.sequence(F.lit(1), F.lit(7), F.lit(3))).first()[0]
        [1, 4, 7]
    """
    return call("sequence", start, stop, step)
