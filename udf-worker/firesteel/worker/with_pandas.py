"""Functions of pandas' series and frames."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from firesteel.sql import types
from firesteel.sql._transfer.from_pandas import encode_series, encode_struct
from firesteel.sql._transfer.into_pandas import ToPandas, series_of
from firesteel.sql._transfer.wire import Encoded
from firesteel.worker import blocks
from firesteel.worker.failures import wrong_result
from firesteel.worker.libraries import Library, Slices


class Pandas(Library):
    """Many groups are converted at once, in each direction: a conversion costs more than a small group's function."""

    def argument(self, array: pa.Array, data_type: types.DataType, place: int) -> Any:
        if isinstance(data_type, types.StructType):
            return ToPandas(self._clock).frame(array.flatten(), data_type, len(array))
        name = f"_{place}"
        return series_of(ToPandas(self._clock).values(array, types.StructField(name, data_type)), name=name)

    def column_slices(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Slices:
        columns = {f"_{at}": self._slices(array, schema[at]) for at, array in enumerate(arrays)}
        return lambda start, end: [series_of(values(start, end), name=name) for name, values in columns.items()]

    def table_slices(self, arrays: Sequence[pa.Array], schema: types.StructType, whole: bool = False) -> Slices:
        columns = [self._slices(array, field) for array, field in zip(arrays, schema, strict=True)]
        frame = blocks.FrameMaker(schema.names)
        return lambda start, end: frame([values(start, end) for values in columns], end - start)

    def _slices(self, array: pa.Array, field: types.StructField) -> Slices:
        convert = ToPandas(self._clock).values
        if _nulls_change_dtype(array):  # which one group's nulls must not do to another group
            return lambda start, end: convert(array[start:end], field)
        values = convert(array, field)
        return lambda start, end: values[start:end]

    def keys(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Callable[[int], tuple[Any, ...]]:
        columns = [self._slices(array, field) for array, field in zip(arrays, schema, strict=True)]
        return lambda row: tuple(_boxed(values(row, row + 1)[0]) for values in columns)

    def encode_column(self, result: Any, data_type: types.DataType) -> tuple[int, Encoded]:
        field = types.StructField("", data_type)
        if isinstance(result, pd.DataFrame) and isinstance(data_type, types.StructType):
            size, labels, columns = self.take_apart(result)
            ordered = [columns[at] for at in self.positions(labels, data_type)]
            return size, encode_struct(ordered, size, field, self._clock)
        if isinstance(result, pd.Series) or (hasattr(result, "dtype") and getattr(result, "ndim", 0) == 1):
            return len(result), encode_series(result, field, self._clock)
        raise wrong_result(f"a pandas.{'DataFrame' if isinstance(data_type, types.StructType) else 'Series'}", result)

    def encode_values(self, values: list[Any], data_type: types.DataType) -> Encoded:
        # Timestamps go as an array, whose repeated hours the clock can tell apart.
        series = pd.Series(values, dtype=None if isinstance(data_type, types.TimestampType) else object)
        return encode_series(series, types.StructField("", data_type), self._clock)

    def take_apart(self, result: Any) -> tuple[int, list[Any], list[Any]]:
        if not isinstance(result, pd.DataFrame):
            raise wrong_result("a pandas.DataFrame", result)
        return len(result), result.columns.tolist(), [column.copy() for column in blocks.columns_of(result)]

    def can_join(self, first: list[Any], second: list[Any]) -> bool:
        return all(one.dtype == other.dtype for one, other in zip(first, second, strict=True))

    def encode_joined(self, pieces: Sequence[Any], field: types.StructField) -> Encoded:
        first = pieces[0]
        join = np.concatenate if isinstance(first, np.ndarray) else first._concat_same_type
        return encode_series(join(pieces) if len(pieces) > 1 else first, field, self._clock)


def _nulls_change_dtype(array: pa.Array) -> bool:
    if pa.types.is_list(array.type):
        return _nulls_change_dtype(array.flatten())
    return bool(array.null_count and (pa.types.is_integer(array.type) or pa.types.is_boolean(array.type)))


def _boxed(value: Any) -> Any:
    """As a series gives it."""
    if isinstance(value, np.timedelta64):
        return pd.Timedelta(value)
    return pd.Timestamp(value) if isinstance(value, np.datetime64) else value
