"""`read_parquet` and its like. The engine reads the files, so a path may be a folder, a glob or on S3."""

from __future__ import annotations

import inspect
import io
import os
import re
from typing import Any

import pandas as pd
from firesteel._sql_text import identifier
from firesteel.pandas._core.rows import session
from firesteel.pandas._generic.base import from_pandas, listed
from firesteel.pandas._generic.surface import lacking, like_function
from firesteel.pandas._io import notes
from firesteel.pandas._io.spark import from_spark
from firesteel.pandas.datetimes import to_datetime
from firesteel.sql import DataFrame
from firesteel.sql import functions as F

_NAME_OF_TIME = re.compile(r"(?i)(_at|_time)$|^timestamp|^(modified|date|datetime)$")
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def is_one_file(path: Any) -> bool:
    """Whether pandas could read it: an open file, or a local one."""
    return hasattr(path, "read") or (isinstance(path, (str, os.PathLike)) and os.path.isfile(path))


def _paths(path: Any) -> list[str]:
    return [os.fspath(each) for each in (path if isinstance(path, (list, tuple)) else [path])]


def load(path: Any, format: str | None, options: dict[str, Any], schema: Any = None) -> DataFrame:
    for each in _paths(path) if path is not None else []:
        if not any(sign in each for sign in ":*?[{"):
            os.stat(each)  # raises what pandas does
    return session().read.load(path and _paths(path), format, schema, **options)


def read_spark_io(
    path: Any = None, format: str | None = None, schema: Any = None, index_col: Any = None, **options: Any
) -> Any:
    """`spark.read.load`, as a pandas-style frame."""
    return from_spark(load(path, format, options, schema), index_col)


def read_table(name: Any, index_col: Any = None, **options: Any) -> Any:
    """A table of the catalog or, as in pandas, a file whose fields are separated by tabs."""
    if is_one_file(name) or options:
        from firesteel.pandas._io.csv_files import read_csv

        return read_csv(name, **{"sep": "\t", "index_col": index_col, **options})
    return from_spark(session().table(name), index_col)


def read_delta(path: Any, version: Any = None, timestamp: Any = None, index_col: Any = None, **options: Any) -> Any:
    """A Delta table, as it is or as it was."""
    return read_spark_io(path, "delta", None, index_col, versionAsOf=version, timestampAsOf=timestamp, **options)


@like_function(pd.read_parquet)
def read_parquet(
    path: Any, columns: Any = None, index_col: Any = None, pandas_metadata: bool = True, **options: Any
) -> Any:
    """Parquet files, with the index and dtypes that pandas noted in them unless `pandas_metadata` is false."""
    frame = load(path, "parquet", options)
    return notes.restored(frame, frame._jdf.fileNote("pandas") if pandas_metadata else None, columns, index_col)


def read_excel(*args: Any, **kwargs: Any) -> Any:
    """As pandas' `read_excel`, which reads the whole sheet."""
    sheets = pd.read_excel(*args, **kwargs)
    return (
        {name: from_pandas(sheet) for name, sheet in sheets.items()}
        if isinstance(sheets, dict)
        else from_pandas(sheets)
    )


def read_json(path: Any, lines: bool | None = None, orient: Any = None, index_col: Any = None, **options: Any) -> Any:
    """JSON Lines: with `lines`, or in a folder or a `.jsonl` file. Options that pandas lacks go to the engine.

    pandas parses any other document whole, and so it does a single file for which one of its own options is given.
    """
    is_named = isinstance(path, (str, os.PathLike, list))
    if lines is None:
        lines = is_named and all(
            not os.path.isfile(each) or each.endswith((".jsonl", ".ndjson")) for each in _paths(path)
        )
    lacked = [name for name in options if name != "encoding" and name in inspect.signature(pd.read_json).parameters]
    lacked += ["orient"] * (orient not in (None, "records"))
    if not lines or (is_one_file(path) and (lacked or not is_named)):
        whole = from_pandas(pd.read_json(path, orient=orient, lines=lines, **options))
        return whole if index_col is None else whole.set_index(index_col)
    if lacked:
        raise lacking(f"the argument {lacked[0]} of read_json for other than one local file")
    frame = load(path, "json", options)
    reader = session().read.options(**{name: options[name] for name in ("lineSep", "encoding") if name in options})
    keys = _keys_in_order(reader.text(_paths(path)), frame.columns)
    result = from_spark(frame.select(*map(identifier, keys)))
    for key in filter(_NAME_OF_TIME.search, keys):
        result[key] = _as_times(result[key])
    return result if index_col is None else result.set_index(listed(index_col))


def _keys_in_order(lines: DataFrame, names: list[str]) -> list[str]:
    """As they first occur. The engine sorts them."""
    keys = lines.select(F.explode(F.json_object_keys("value")).alias("key"))
    found = [row.key for row in keys.limit(len(names)).collect()]
    if not set(names) <= set(found):
        found = from_spark(keys)["key"].drop_duplicates().tolist()
    return [name for name in dict.fromkeys(found + names) if name in names]


def _as_times(values: Any) -> Any:
    """pandas goes by a column's name, and then by whether its values can be times. Here the first rows decide."""
    sample = values.dropna()._table.sample().iloc[:, 0]
    if not len(sample) or values._field.stated.family not in ("text", "int", "float"):
        return values
    times = pd.read_json(io.StringIO(sample.to_frame("date").to_json(orient="records")))["date"]
    if times.dtype.kind != "M":
        return values
    if values._field.stated.family == "text":
        return to_datetime(values).astype(times.dtype)
    unit = min(
        ("s", "ms", "us", "ns"),
        key=lambda unit: abs(sample.iloc[0] / (times.iloc[0].timestamp() * _PER_SECOND[unit]) - 1),
    )
    return to_datetime(values, unit=unit).astype(times.dtype)
