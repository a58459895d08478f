"""Arrow arrays from the engine as pandas columns, with PySpark's dtypes and no digit lost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from firesteel.sql import types
from firesteel.sql._transfer.arrow import as_list, microseconds, null_mask, offsets_of
from firesteel.sql._transfer.clock import Clock
from firesteel.sql._transfer.unpickling import rows_of

_EXACT_AS_FLOAT = 2**53
_FITS_NANOSECONDS = 2**63 // 1000
_SAMPLE = 1000
_NESTED = (types.ArrayType, types.MapType, types.StructType)


@dataclass(frozen=True)
class ToPandas:
    """With `plain`, arrays become lists and structs Rows, as in `collect`. Else they are NumPy arrays and dicts."""

    clock: Clock
    plain: bool = False

    def frame(self, arrays: Sequence[pa.Array], schema: types.StructType, size: int) -> pd.DataFrame:
        columns = [self.values(array, field) for array, field in zip(arrays, schema, strict=True)]
        return frame_of(columns, schema.names, size)

    def values(self, array: pa.Array | pa.ChunkedArray, field: types.StructField) -> Any:
        """A NumPy or pandas array that may be written to."""
        if isinstance(
            field.dataType, (*_NESTED, types.TimestampType, types.TimestampNTZType, types.DayTimeIntervalType)
        ):
            whole = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
            if isinstance(field.dataType, _NESTED):
                return _object_array(self._objects(whole, field.dataType))
            return self._times(whole, field)
        if _loses_digits_as_floats(array):
            return array.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get).array.copy()
        if isinstance(field.dataType, types.StringType):
            # Looking for equal strings saves memory where there are many, and doubles the time where there are none.
            repeats = pc.count_distinct(array[:_SAMPLE]).as_py() < 0.9 * min(len(array), _SAMPLE)
            return array.to_pandas(deduplicate_objects=repeats).values
        return np.require(
            array.to_numpy(zero_copy_only=False) if _is_number(array) else array.to_pandas().values, None, "W"
        )

    def _times(self, array: pa.Array, field: types.StructField) -> Any:
        """In nanoseconds, unless that unit cannot hold them."""
        words = microseconds(array)
        if isinstance(field.dataType, types.TimestampType):
            words = self.clock.readings(words, field.name)
        kind = "m8" if isinstance(field.dataType, types.DayTimeIntervalType) else "M8"
        fits = words.min(initial=0) > -_FITS_NANOSECONDS and words.max(initial=0) < _FITS_NANOSECONDS
        times = (words * 1000).view(f"{kind}[ns]") if fits else words.astype(f"{kind}[us]")
        if array.null_count:
            times[null_mask(array)] = None
        return times

    def _objects(self, array: pa.Array, data_type: types.DataType) -> list[Any]:
        """A Python object for each value."""
        objects: list[Any]
        match data_type:
            case types.ArrayType():
                objects = _split(self._elements(array.flatten(), data_type.elementType), array)
            case types.MapType():
                entries = as_list(array)
                keys, items = entries.flatten().flatten()
                key_runs = _split(self._objects(keys, data_type.keyType), entries)
                item_runs = _split(self._objects(items, data_type.valueType), entries)
                objects = list(map(dict, map(zip, key_runs, item_runs)))
            case types.StructType():
                children = zip(array.flatten(), data_type, strict=True)
                rows = rows_of(data_type.names, [self._objects(c, field.dataType) for c, field in children], len(array))
                objects = list(rows if self.plain else map(dict, map(zip, repeat(data_type.names), rows)))
            case types.TimestampType():  # a datetime's `fold` tells the two repeated hours apart
                return [at and at.astimezone(self.clock.zone).replace(tzinfo=None) for at in array.to_pylist()]
            case _:
                objects = array.to_pandas(integer_object_nulls=True).tolist() if _is_quick(array) else array.to_pylist()
        for row in np.flatnonzero(null_mask(array)).tolist() if array.null_count else ():
            objects[row] = None
        return objects

    def _elements(self, array: pa.Array, data_type: types.DataType) -> Any:
        if self.plain:
            return self._objects(array, data_type)
        if (_is_number(array) and not _loses_digits_as_floats(array)) or pa.types.is_boolean(array.type):
            return array.to_numpy(zero_copy_only=False, writable=True)
        return _object_array(self._objects(array, data_type))


def frame_of(columns: Sequence[Any], names: Sequence[str], size: int) -> pd.DataFrame:
    """A frame of these very arrays. Names may repeat."""
    index = pd.RangeIndex(size)
    frame = pd.DataFrame({at: series_of(column, index) for at, column in enumerate(columns)}, index, copy=False)
    frame.columns = pd.Index(names)
    return frame


def series_of(values: Any, index: pd.Index | None = None, name: str | None = None) -> pd.Series:
    """A series of this very array: pandas is not left to guess a dtype for objects."""
    series: pd.Series = pd.Series(values, index, values.dtype, name, copy=False)
    return series


def _is_number(array: pa.Array) -> bool:
    return bool(pa.types.is_integer(array.type) or pa.types.is_floating(array.type))


def _is_quick(array: pa.Array) -> bool:
    """Whether the way through pandas, which is many times faster, gives the same objects as `to_pylist`."""
    return _is_number(array) or array.type == pa.string()


def _loses_digits_as_floats(array: pa.Array) -> bool:
    """pandas holds integers among nulls as floats."""
    if array.type != pa.int64() or array.null_count in (0, len(array)):
        return False
    return bool(max(map(abs, pc.min_max(array).as_py().values())) > _EXACT_AS_FLOAT)


def _split(elements: Any, lists: pa.Array) -> list[Any]:
    offsets = offsets_of(lists).tolist()
    return list(map(elements.__getitem__, map(slice, offsets, offsets[1:])))


def _object_array(objects: list[Any]) -> Any:
    return np.fromiter(objects, object, len(objects))
