"""The note in a Parquet file's footer in which pandas keeps the index and the dtypes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

import pandas as pd
from firesteel.pandas._core.fields import plain
from firesteel.pandas._core.kinds import Kind
from firesteel.pandas._core.table import Table, pandas_frame, pandas_index
from firesteel.pandas._io.spark import from_spark, name_of
from firesteel.sql import DataFrame, types

_MASKED = {"Int8", "Int16", "Int32", "Int64", "Float32", "Float64", "boolean", "string"}


def written(table: Table, with_index: bool) -> tuple[str, list[str] | None]:
    """The note, and the names of the columns that hold the index."""
    parts = [pd.Series([], dtype=plain(field).stated.dtype) for field in table.fields]
    levels = len(table.index)
    empty = pandas_frame(
        parts[levels:], pd.Index(map(name_of, table.labels), dtype=object), pandas_index(parts[:levels], table.names)
    )
    note = pa.Schema.from_pandas(empty, preserve_index=with_index).pandas_metadata
    return json.dumps(note), note["index_columns"] or None


def restored(frame: DataFrame, note: str | None, columns: Sequence[str] | None, index_col: Any) -> Any:
    facts = json.loads(note or "{}")
    described = {each.get("field_name"): each for each in facts.get("columns", [])}
    kinds = {}
    for field in frame.schema:
        column = described.get(field.name, {})
        zone = (column.get("metadata") or {}).get("timezone")
        if column.get("numpy_type") in _MASKED and Kind.of(column["numpy_type"]).storage == field.dataType:
            kinds[field.name] = Kind.of(column["numpy_type"])
        elif zone and isinstance(field.dataType, types.TimestampType):
            kinds[field.name] = Kind.of(pd.DatetimeTZDtype(Kind.of_storage(field.dataType).dtype.unit, zone))
    levels = [each for each in facts.get("index_columns", []) if each in frame.columns] if index_col is None else []
    result = from_spark(frame, index_col or levels or None, kinds)
    if levels:
        result = result.rename_axis([described[level]["name"] for level in levels])
    match facts.get("index_columns"):
        case [{"kind": "range", "start": start, "stop": stop, "step": step, "name": name}] if index_col is None and (
            start,
            step,
            name,
        ) != (0, 1, None):
            if len(range(start, stop, step)) == len(result):
                result.index = (result.index * step + start).rename(name)
    return result if columns is None else result[list(columns)]
