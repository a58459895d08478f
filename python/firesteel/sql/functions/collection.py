"""Functions of arrays, maps and structs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from firesteel.sql.column import Column, ColumnOrName, literal, to_columns
from firesteel.sql.functions._call import call

__all__ = [
    "array",
    "array_contains",
    "create_map",
    "element_at",
    "explode",
    "explode_outer",
    "posexplode",
    "size",
    "struct",
]


def array(*cols: ColumnOrName | Sequence[ColumnOrName]) -> Column:
    """An array of the arguments.

    Examples:
        >>> spark.range(1).select(F.array("id", F.lit(4))).first()[0]
        [0, 4]
    """
    return call("array", *to_columns(cols))


def create_map(*cols: ColumnOrName | Sequence[ColumnOrName]) -> Column:
    """A map of the arguments, which are keys and values in turn.

    Examples:
        >>> spark.range(1).select(F.create_map(F.lit("berth"), "id")).first()[0]
        {'berth': 0}
    """
    return call("map", *to_columns(cols))


def struct(*cols: ColumnOrName | Sequence[ColumnOrName]) -> Column:
    """A struct whose fields have the arguments' names.

    Examples:
        >>> spark.range(1).select(F.struct("id", F.lit("north").alias("pier"))).first()[0]
        Row(id=0, pier='north')
    """
    return call("struct", *to_columns(cols))


def size(col: ColumnOrName) -> Column:
    """How many elements an array has, or how many entries a map has.

    Examples:
        >>> spark.range(1).select(F.size(F.lit([4, 5]))).first()[0]
        2
    """
    return call("size", col)


def array_contains(col: ColumnOrName, value: Any) -> Column:
    """Whether an array holds `value`.

    Examples:
        >>> spark.range(1).select(F.array_contains(F.lit([4, 5]), 5)).first()[0]
        True
    """
    return call("array_contains", col, literal(value))


def element_at(col: ColumnOrName, extraction: Any) -> Column:
    """An array's element, counted from 1 or back from -1, or a map's value.

    Examples:
        >>> spark.range(1).select(F.element_at(F.lit([4, 5]), -1)).first()[0]
        5
    """
    return call("element_at", col, literal(extraction))


def explode(col: ColumnOrName) -> Column:
    """A row for each element of an array, or each entry of a map.

    Examples:
        >>> [row[0] for row in spark.range(1).select(F.explode(F.lit([4, 5]))).collect()]
        [4, 5]
    """
    return call("explode", col)


def explode_outer(col: ColumnOrName) -> Column:
    """`explode`, with one row of nulls where there is no element.

    Examples:
        >>> [row[0] for row in spark.range(1).select(F.explode_outer(F.array().cast("array<int>"))).collect()]
        [None]
    """
    return call("explode_outer", col)


def posexplode(col: ColumnOrName) -> Column:
    """`explode`, led by a column of positions from 0.

    Examples:
        >>> [row[0] for row in spark.range(1).select(F.posexplode(F.lit([4, 5]))).collect()]
        [0, 1]
    """
    return call("posexplode", col)
