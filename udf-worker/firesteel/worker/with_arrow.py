"""Functions of PyArrow's arrays, record batches and tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa

from firesteel.sql import types
from firesteel.sql._transfer.arrow import encode_array
from firesteel.sql._transfer.pickling import Pickling
from firesteel.sql._transfer.wire import Encoded
from firesteel.worker.failures import wrong_result
from firesteel.worker.libraries import Library, Slices


class Arrow(Library):
    """Arrays cannot be changed, so nothing is copied."""

    def argument(self, array: pa.Array, data_type: types.DataType, place: int) -> Any:
        return array

    def column_slices(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Slices:
        return lambda start, end: [array[start:end] for array in arrays]

    def table_slices(self, arrays: Sequence[pa.Array], schema: types.StructType, whole: bool = False) -> Slices:
        if not arrays:  # only a selection keeps its rows when it has no columns
            return lambda start, end: (pa.table if whole else pa.record_batch)([pa.nulls(end - start)], [""]).select([])
        table = (pa.table if whole else pa.record_batch)(list(arrays), schema.names)
        return lambda start, end: table.slice(start, end - start)

    def keys(self, arrays: Sequence[pa.Array], schema: types.StructType) -> Callable[[int], tuple[Any, ...]]:
        return lambda row: tuple(array[row] for array in arrays)

    def encode_column(self, result: Any, data_type: types.DataType) -> tuple[int, Encoded]:
        if not isinstance(result, (pa.Array, pa.ChunkedArray)):
            raise wrong_result("a pyarrow.Array", result)
        return len(result), encode_array(result, types.StructField("", data_type), self._clock)

    def encode_values(self, values: list[Any], data_type: types.DataType) -> Encoded:
        plain = [_plain(value) for value in values]
        return Pickling(zone=self._clock.zone).column(plain, data_type)

    def take_apart(self, result: Any) -> tuple[int, list[Any], list[Any]]:
        if not isinstance(result, (pa.Table, pa.RecordBatch)):
            raise wrong_result("a pyarrow.Table or RecordBatch", result)
        return result.num_rows, result.schema.names, result.columns

    def can_join(self, first: list[Any], second: list[Any]) -> bool:
        return [column.type for column in first] == [column.type for column in second]

    def encode_joined(self, pieces: Sequence[Any], field: types.StructField) -> Encoded:
        chunks = [chunk for piece in pieces for chunk in getattr(piece, "chunks", [piece])]
        return encode_array(pa.chunked_array(chunks), field, self._clock)


def _plain(value: Any) -> Any:
    if isinstance(value, pa.Scalar):
        return value.as_py()
    if isinstance(value, (pa.Array, pa.ChunkedArray)):
        return value.to_pylist()
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return value
