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
    "inline",
    "inline_outer",
    "map_concat",
    "map_contains_key",
    "map_entries",
    "map_from_arrays",
    "map_from_entries",
    "map_keys",
    "map_values",
    "named_struct",
    "posexplode",
    "posexplode_outer",
    "size",
    "stack",
    "str_to_map",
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


def named_struct(*cols: ColumnOrName) -> Column:
    """A struct from names and values in turn.

    Examples:
        >>> spark.range(1).select(F.named_struct(F.lit("pier"), F.lit(4))).first()[0]
        Row(pier=4)
    """
    return call("named_struct", *cols)


def map_from_arrays(col1: ColumnOrName, col2: ColumnOrName) -> Column:
    """A map from an array of keys and one of values.

    Examples:
        >>> spark.range(1).select(F.map_from_arrays(F.lit(["a"]), F.lit([1]))).first()[0]
        {'a': 1}
    """
    return call("map_from_arrays", col1, col2)


def map_from_entries(col: ColumnOrName) -> Column:
    """A map from an array of pairs.

    Examples:
        >>> spark.range(1).select(F.map_from_entries(F.array(F.struct(F.lit("a"), F.lit(1))))).first()[0]
        {'a': 1}
    """
    return call("map_from_entries", col)


def str_to_map(
    text: ColumnOrName, pairDelim: ColumnOrName | None = None, keyValueDelim: ColumnOrName | None = None
) -> Column:
    """A map from text like `a:1,b:2`. The delimiters are regular expressions.

    Examples:
        >>> spark.range(1).select(F.str_to_map(F.lit("a:1"))).first()[0]
        {'a': '1'}
    """
    between = literal(",") if pairDelim is None else pairDelim
    return call("str_to_map", text, between, literal(":") if keyValueDelim is None else keyValueDelim)


def map_concat(*cols: ColumnOrName | Sequence[ColumnOrName]) -> Column:
    """The entries of all the maps. A key may occur only once.

    Examples:
        >>> spark.range(1).select(F.map_concat(F.create_map(F.lit("a"), F.lit(1)), F.create_map())).first()[0]
        {'a': 1}
    """
    return call("map_concat", *to_columns(cols))


def map_keys(col: ColumnOrName) -> Column:
    """An array of the keys.

    Examples:
        >>> spark.range(1).select(F.map_keys(F.create_map(F.lit("a"), F.lit(1)))).first()[0]
        ['a']
    """
    return call("map_keys", col)


def map_values(col: ColumnOrName) -> Column:
    """An array of the values.

    Examples:
        >>> spark.range(1).select(F.map_values(F.create_map(F.lit("a"), F.lit(1)))).first()[0]
        [1]
    """
    return call("map_values", col)


def map_entries(col: ColumnOrName) -> Column:
    """An array of structs with a key and a value.

    Examples:
        >>> spark.range(1).select(F.map_entries(F.create_map(F.lit("a"), F.lit(1)))).first()[0]
        [Row(key='a', value=1)]
    """
    return call("map_entries", col)


def map_contains_key(col: ColumnOrName, value: Any) -> Column:
    """Whether the map has this key.

    Examples:
        >>> spark.range(1).select(F.map_contains_key(F.create_map(F.lit("a"), F.lit(1)), "a")).first()[0]
        True
    """
    return call("map_contains_key", col, literal(value))


def posexplode_outer(col: ColumnOrName) -> Column:
    """`posexplode`, with one row of nulls where there is no element.

    Examples:
        >>> spark.range(1).select(F.posexplode_outer(F.array())).collect()
        [Row(pos=None, col=None)]
    """
    return call("posexplode_outer", col)


def inline(col: ColumnOrName) -> Column:
    """A row for each struct of an array, with a column for each field.

    Examples:
        >>> spark.range(1).select(F.inline(F.array(F.struct("id")))).collect()
        [Row(id=0)]
    """
    return call("inline", col)


def inline_outer(col: ColumnOrName) -> Column:
    """`inline`, with one row of nulls where there is no struct.

    Examples:
        >>> spark.range(1).select(F.inline_outer(F.lit(None).cast("array<struct<pier: int>>"))).collect()
        [Row(pier=None)]
    """
    return call("inline_outer", col)


def stack(*cols: ColumnOrName) -> Column:
    """Lays the values out in as many rows as the first argument says.

    Examples:
        >>> spark.range(1).select(F.stack(F.lit(2), F.lit("ebb"), F.lit("flood"))).collect()
        [Row(col0='ebb'), Row(col0='flood')]
    """
    return call("stack", *cols)
