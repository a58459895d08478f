"""The notes in a Parquet file's footer from which pandas restores the index, the labels and the dtypes."""

from __future__ import annotations

import base64
import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

import pandas as pd
from firesteel._sql_text import identifier
from firesteel.pandas._core.fields import Field, plain
from firesteel.pandas._core.kinds import INT, Kind
from firesteel.pandas._core.table import Table, pandas_frame, pandas_index
from firesteel.pandas._generic.base import frame_of
from firesteel.pandas._io.spark import from_spark, to_spark
from firesteel.sql import DataFrame, types
from firesteel.sql import functions as F
from firesteel.sql.pandas.types import to_arrow_type

#: The dtypes that share their storage with a plainer one.
_NOTED = ("Int", "UInt", "uint", "Float", "boolean", "string", "period[")


def written(table: Table, with_index: bool, partition_cols: Sequence[Any]) -> tuple[DataFrame, dict[str, str]]:
    """The rows to write, and the writer's options that hold the notes."""
    fields, levels = [plain(field) for field in table.fields], len(table.index)
    parts = [pd.Series([], dtype=field.stated.dtype) for field in fields]
    empty = pandas_frame(parts[levels:], table.labels, pandas_index(parts[:levels], table.names))
    schema = pa.Schema.from_pandas(empty, preserve_index=with_index)
    note = schema.pandas_metadata
    stored = [Field(field.raw, INT) if field.stated.is_period else field for field in fields]
    labels = pd.Index(schema.names[: len(table.columns)], dtype=object)
    rows = Table.of(table.rows, stored[:levels], table.names, stored[levels:], labels)
    frame, options = to_spark(frame_of(rows), note["index_columns"] or None), {"firesteel.pandasNote": json.dumps(note)}
    special = {each.name: each for each in schema if pa.types.is_duration(each.type) or _is_period(each.type)}
    if special:  # which are plain integers to Parquet, so that only Arrow's own note can say what they are
        kept = [each for each in frame.schema if each.name not in map(str, partition_cols)]
        arrow = [
            special[each.name]
            if each.name in special and _is_period(special[each.name].type)
            else pa.field(each.name, to_arrow_type(each.dataType))
            for each in kept
        ]
        options["firesteel.arrowNote"] = base64.b64encode(pa.schema(arrow, schema.metadata).serialize()).decode()
    return frame, options


def _is_period(arrow_type: pa.DataType) -> bool:
    return getattr(arrow_type, "extension_name", "") == "pandas.period"


def _kind(column: dict[str, Any], storage: types.DataType) -> Kind | None:
    name, zone = column.get("numpy_type") or "", (column.get("metadata") or {}).get("timezone")
    if name.startswith(_NOTED) and Kind.of(name).storage == storage:
        return Kind.of(name)
    if name.startswith("timedelta64") and isinstance(storage, (types.LongType, types.DayTimeIntervalType)):
        return Kind.of(name)
    if zone and isinstance(storage, types.TimestampType):
        return Kind.of(pd.DatetimeTZDtype(Kind.of_storage(storage).dtype.unit, zone))
    return None


def _durations(frame: DataFrame, kinds: dict[str, Kind]) -> DataFrame:
    """pandas stores them as a count of their unit. Nanoseconds stay that, unless all are whole microseconds."""
    for field in frame.schema:
        kind = kinds.get(field.name)
        if kind and kind.family == "duration" and isinstance(field.dataType, types.LongType):
            count, nanoseconds = F.col(identifier(field.name)), pd.Timedelta(1, kind.example().dt.unit).value
            if nanoseconds == 1 and not frame.where(count % 1000 != 0).isEmpty():
                kinds[field.name] = Kind(kind.dtype, types.LongType())
                continue
            ticks = F.call_function("div", count, F.lit(1000)) if nanoseconds == 1 else count * (nanoseconds // 1000)
            frame = frame.withColumn(field.name, kind.from_ticks(ticks))
    return frame


def restored(frame: DataFrame, note: str | None, columns: Sequence[str] | None, index_col: Any) -> Any:
    facts = json.loads(note or "{}")
    described = {each.get("field_name"): each for each in facts.get("columns", [])}
    kinds = {each.name: kind for each in frame.schema if (kind := _kind(described.get(each.name, {}), each.dataType))}
    levels = [each for each in facts.get("index_columns", []) if each in frame.columns] if index_col is None else []
    result = from_spark(_durations(frame, kinds), index_col or levels or None, kinds)
    if levels:
        result = result.rename_axis([described[level]["name"] for level in levels])
    match facts.get("index_columns"):
        case [{"kind": "range", "start": start, "stop": stop, "step": step, "name": name}] if index_col is None:
            if (start, step, name) != (0, 1, None) and len(range(start, stop, step)) == len(result):
                result.index = (result.index * step + start).rename(name)
    result = result if columns is None else result[list(columns)]
    if facts.get("column_indexes") and all(name in described for name in result.columns):
        # Arrow turns the names back into numbers or tuples.
        outline = {
            **facts,
            "index_columns": [],
            "columns": [
                {**described[name], "numpy_type": "object", "pandas_type": "empty", "metadata": None}
                for name in result.columns
            ],
        }
        empty = pa.table({name: pa.nulls(0) for name in result.columns}, metadata={"pandas": json.dumps(outline)})
        result.columns = empty.to_pandas().columns
    return result
