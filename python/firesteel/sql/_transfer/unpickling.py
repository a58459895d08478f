"""Turns a column that the engine pickled into Python values. The form is described in `PickleWriter.java`.

Wherever it can be helped, no Python code runs per value: each step is a `map` of a built-in over the column.
"""

from __future__ import annotations

import datetime
import decimal
import pickle
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from operator import add, mul, truediv
from typing import Any

from firesteel.errors._arguments import not_implemented
from firesteel.sql import types
from firesteel.sql._transfer.wire import Batch
from firesteel.sql.types._row import named_rows

EXACT_DECIMALS = decimal.Context(prec=decimal.MAX_PREC, rounding=decimal.ROUND_HALF_UP)
_EPOCH = datetime.datetime(1970, 1, 1)
_MICROSECOND = datetime.timedelta(microseconds=1)
_EXACT_AS_FLOAT = 2**32 * 1_000_000  # within this many microseconds, a float of seconds tells each from the next


def read_values(column: memoryview, data_type: types.DataType, size: int) -> list[Any]:
    """The `size` values of one column."""
    return _values(pickle.loads(column), data_type, size)


def read_columns(batch: Batch, schema: types.StructType) -> list[list[Any]]:
    """The values of each column."""
    return [read_values(each, field.dataType, batch.size) for each, field in zip(batch.columns, schema, strict=True)]


def rows_of(names: list[str], columns: Sequence[Iterable[Any]], size: int) -> list[types.Row]:
    """The `size` rows that these columns make."""
    return named_rows(names, zip(*columns, strict=True) if columns else repeat((), size))


def _values(column: list[Any], data_type: types.DataType, size: int) -> list[Any]:
    nulls, *parts = column
    values = _convert(parts, data_type, size)
    for row in memoryview(nulls).cast("i"):
        values[row] = None
    return values


def _convert(parts: list[Any], data_type: types.DataType, size: int) -> list[Any]:
    match data_type:
        case types.StringType() | types.BinaryType() | types.CharType() | types.VarcharType():
            strings: list[Any] = parts[0]
            return strings
        case types.DoubleType() | types.FloatType():
            return memoryview(parts[0]).cast("d").tolist()
        case types.DecimalType():
            return _decimals(parts, data_type.scale)
        case types.ArrayType():
            ranges, count = _ranges(parts[0])
            return list(map(_values(parts[1], data_type.elementType, count).__getitem__, ranges))
        case types.MapType():
            ranges, count = _ranges(parts[0])
            keys = map(_values(parts[1][1], data_type.keyType, count).__getitem__, ranges)
            items = map(_values(parts[1][2], data_type.valueType, count).__getitem__, ranges)
            return list(map(dict, map(zip, keys, items)))
        case types.StructType():
            fields = [_values(part, field.dataType, size) for part, field in zip(parts, data_type, strict=True)]
            return rows_of(data_type.names, fields, size)
        case types.VariantType():
            return list(map(types.VariantVal, *(_values(part, types.BinaryType(), size) for part in parts)))
        case types.CalendarIntervalType():
            raise not_implemented(f"Python values of type {data_type.simpleString()}", "Cast them to strings first.")
    return _from_words(memoryview(parts[0]).cast("q").tolist(), data_type)


def _from_words(words: list[int], data_type: types.DataType) -> list[Any]:
    match data_type:
        case types.BooleanType():
            return list(map(bool, words))
        case types.DateType():
            return list(map(datetime.date.fromordinal, map(add, words, repeat(_EPOCH.toordinal()))))
        case types.TimestampType() if max(map(abs, words), default=0) < _EXACT_AS_FLOAT:
            return list(map(datetime.datetime.fromtimestamp, map(truediv, words, repeat(1e6))))
        case types.TimestampNTZType():
            return list(map(_EPOCH.__add__, map(mul, repeat(_MICROSECOND), words)))
    return list(map(data_type.fromInternal, words)) if data_type.needConversion() else words


def _decimals(parts: list[bytes], scale: int) -> list[decimal.Decimal]:
    unscaled: Iterable[int] = memoryview(parts[0]).cast("q")
    if len(parts) > 1:
        halves = zip(memoryview(parts[1]).cast("q"), memoryview(parts[0]).cast("Q"), strict=True)
        unscaled = [high << 64 | low for high, low in halves]
    return list(map(EXACT_DECIMALS.scaleb, unscaled, repeat(decimal.Decimal(-scale))))


def _ranges(packed_ends: bytes) -> tuple[list[slice], int]:
    """Where each row's elements lie, and how many elements there are."""
    ends = memoryview(packed_ends).cast("i")
    return list(map(slice, chain((0,), ends), ends)), ends[-1] if ends else 0
