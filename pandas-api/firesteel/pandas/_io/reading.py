"""`read_parquet` and its like. The engine reads the files, so a path may be a folder, a glob or on S3."""

from __future__ import annotations

import csv
import io
import os
from typing import Any

import pandas as pd
from firesteel._sql_text import identifier
from firesteel.pandas._core.rows import session
from firesteel.pandas._generic.base import from_pandas, listed
from firesteel.pandas._generic.surface import lacking, like_function
from firesteel.pandas._io import notes
from firesteel.pandas._io.spark import from_spark
from firesteel.pandas.datetimes import to_datetime
from firesteel.sql import Column, DataFrame, types
from firesteel.sql import functions as F

#: What pandas reads as a missing value, besides an empty field.
_MISSING = [
    "#N/A",
    "#N/A N/A",
    "#NA",
    "-1.#IND",
    "-1.#QNAN",
    "-NaN",
    "-nan",
    "1.#IND",
    "1.#QNAN",
    "<NA>",
    "N/A",
    "NA",
    "NULL",
    "NaN",
    "None",
    "n/a",
    "nan",
    "null",
]
_SPELLINGS = {
    "long": r"\A\s*[+-]?[0-9]{1,18}\s*\z",
    "double": r"(?i)\A\s*[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity)\s*\z",
    "boolean": r"(?i)\A(true|false)\z",
}
_TRIAL_ROWS = 1000


def _paths(path: Any) -> list[str]:
    return [os.fspath(each) for each in (path if isinstance(path, (list, tuple)) else [path])]


def _load(path: Any, format: str | None, options: dict[str, Any], schema: Any = None) -> DataFrame:
    for each in _paths(path) if path is not None else []:
        if not any(sign in each for sign in ":*?[{"):
            os.stat(each)  # raises what pandas does
    return session().read.load(path and _paths(path), format, schema, **options)


def read_spark_io(
    path: Any = None, format: str | None = None, schema: Any = None, index_col: Any = None, **options: Any
) -> Any:
    """`spark.read.load`, as a pandas-style frame."""
    return from_spark(_load(path, format, options, schema), index_col)


def read_table(name: str, index_col: Any = None) -> Any:
    """A table of the catalog."""
    return from_spark(session().table(name), index_col)


def read_delta(path: Any, version: Any = None, timestamp: Any = None, index_col: Any = None, **options: Any) -> Any:
    """A Delta table, as it is or as it was."""
    return read_spark_io(path, "delta", None, index_col, versionAsOf=version, timestampAsOf=timestamp, **options)


@like_function(pd.read_parquet)
def read_parquet(
    path: Any, columns: Any = None, index_col: Any = None, pandas_metadata: bool = True, **options: Any
) -> Any:
    """Parquet files, with the index and dtypes that pandas noted in them unless `pandas_metadata` is false."""
    frame = _load(path, "parquet", options)
    return notes.restored(frame, frame._jdf.fileNote("pandas") if pandas_metadata else None, columns, index_col)


def read_excel(*args: Any, **kwargs: Any) -> Any:
    """As pandas' `read_excel`, which reads the whole sheet."""
    sheets = pd.read_excel(*args, **kwargs)
    return (
        {name: from_pandas(sheet) for name, sheet in sheets.items()}
        if isinstance(sheets, dict)
        else from_pandas(sheets)
    )


@like_function(pd.read_json)
def read_json(path: Any, lines: bool | None = None, orient: Any = None, index_col: Any = None, **options: Any) -> Any:
    """JSON Lines: with `lines`, or in a folder or a `.jsonl` file. One JSON document is parsed whole, by pandas."""
    if lines is False or (
        lines is None
        and not (
            isinstance(path, (str, os.PathLike, list))
            and all(not os.path.isfile(each) or each.endswith((".jsonl", ".ndjson")) for each in _paths(path))
        )
    ):
        frame = from_pandas(pd.read_json(path, orient=orient, **options))
        return frame if index_col is None else frame.set_index(index_col)
    frame = _load(path, "json", options)
    text = (
        session()
        .read.options(**{name: options[name] for name in ("lineSep", "encoding") if name in options})
        .text(_paths(path))
    )
    first = text.select(F.json_object_keys("value").alias("keys")).dropna().first()
    order = [*first["keys"], *frame.columns] if first else frame.columns
    return from_spark(
        frame.select(*(identifier(name) for name in dict.fromkeys(order) if name in frame.columns)), index_col
    )


@like_function(pd.read_csv)
def read_csv(
    path: Any,
    sep: str = ",",
    header: Any = "infer",
    names: Any = None,
    index_col: Any = None,
    usecols: Any = None,
    dtype: Any = None,
    nrows: int | None = None,
    parse_dates: Any = None,
    date_format: str | None = None,
    dayfirst: bool = False,
    na_values: Any = None,
    keep_default_na: bool = True,
    skiprows: int | None = None,
    delimiter: str | None = None,
    quotechar: str | None = None,
    escapechar: str | None = None,
    comment: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Any:
    """CSV files, with the labels, dtypes and missing values that pandas finds. Other `options` go to the engine."""
    header = (0 if names is None else None) if header == "infer" else header
    if header not in (0, None) or not isinstance(skiprows or 0, int):
        raise lacking("a `header` other than 0 or None, or a list of `skiprows`")
    options |= {
        "sep": delimiter or sep,
        "quote": quotechar,
        "escape": escapechar,
        "comment": comment,
        "encoding": encoding,
        "skipRows": skiprows,
    }
    if isinstance(names, str):
        return read_spark_io(path, "csv", names, index_col, header=header == 0, **options)
    guessed = _load(path, "csv", options | {"header": header == 0, "inferSchema": True}).schema
    labels = pd.Index(names if names is not None else range(len(guessed)) if header is None else _header(path, options))
    if len(labels) != len(guessed):
        raise ValueError(f"The file has {len(guessed)} columns, but there are {len(labels)} names.")
    wanted = _chosen(labels, usecols)
    dtypes = dtype if isinstance(dtype, dict) else dict.fromkeys(labels, dtype) if dtype is not None else {}
    dates = [] if not parse_dates else _labels(labels, listed(index_col) if parse_dates is True else parse_dates)
    literal = {
        *dates,
        *(
            label
            for label, each in dtypes.items()
            if pd.api.types.pandas_dtype(each).kind in "OU" and each != "category"
        ),
    }
    missing = {
        label: [
            *_MISSING * keep_default_na,
            *map(str, listed((na_values.get(label) if isinstance(na_values, dict) else na_values) or [])),
        ]
        for label in wanted
    }

    def storage(label: Any, guess: types.DataType) -> str:
        if label in literal or na_values is not None or not keep_default_na:
            return "string"
        return {"integer": "long", "long": "long", "double": "double", "boolean": "boolean"}.get(
            guess.typeName(), "string"
        )

    storages = {label: storage(label, field.dataType) for label, field in zip(labels, guessed, strict=True)}
    frame = _load(
        path,
        "csv",
        options | {"header": header == 0},
        ", ".join(f"_{at} {each}" for at, each in enumerate(storages.values())),
    )
    frame = frame if nrows is None else frame.limit(nrows)
    columns = {label: F.col(f"_{labels.get_loc(label)}") for label in wanted}
    texts = [label for label in wanted if storages[label] == "string"]
    for label in texts:
        columns[label] = (
            F.when(~columns[label].isin(["", *missing[label]]), columns[label])
            if keep_default_na
            else F.when(
                ~F.coalesce(columns[label], F.lit("")).isin(missing[label]), F.coalesce(columns[label], F.lit(""))
            )
        )
    columns |= _as_numbers(frame, {label: columns[label] for label in texts if label not in literal})
    result = from_spark(frame.select(*columns.values())).set_axis(wanted, axis=1)
    result = result.astype(
        {
            label: each
            for label, each in dtypes.items()
            if label in wanted and (label not in literal or each not in (str, object, "str"))
        }
    )
    for label in dates:
        result[label] = to_datetime(result[label], format=date_format, dayfirst=dayfirst)
    if index_col is None or index_col is False:
        return result
    levels = _labels(wanted, listed(index_col))
    return result.set_index(levels).rename_axis(
        [None if str(level).startswith("Unnamed: ") else level for level in levels]
    )


def _labels(labels: Any, given: Any) -> list[Any]:
    """Each is a label or a position."""
    return [labels[each] if isinstance(each, int) else each for each in given if each is not None]


def _chosen(labels: Any, usecols: Any) -> Any:
    if usecols is None:
        return labels
    wanted = list(filter(usecols, labels)) if callable(usecols) else _labels(labels, usecols)
    if unknown := [each for each in wanted if each not in labels]:
        raise ValueError(f"Usecols do not match columns, columns expected but not found: {unknown}")
    return labels[labels.isin(wanted)]


def _header(path: Any, options: dict[str, Any]) -> Any:
    """pandas names the columns whose names are empty or repeated."""
    csv.writer(line := io.StringIO()).writerow(_load(path, "csv", options).first() or [])
    return pd.read_csv(io.StringIO(line.getvalue())).columns


def _as_numbers(frame: DataFrame, texts: dict[Any, Column]) -> dict[Any, Column]:
    """Those columns that hold numbers or booleans once their missing values are gone. The first rows rule out most."""
    possible = [(label, storage) for label in texts for storage in _SPELLINGS]
    for rows, undecided in ((frame.limit(_TRIAL_ROWS), True), (frame, False)):
        tests = [F.bool_and(texts[label].rlike(_SPELLINGS[storage])) for label, storage in possible]
        found = rows.agg(*tests).collect()[0] if tests else []
        possible = [
            key
            for key, fits in zip(possible, found, strict=True)
            if fits or (fits is None and (undecided or key[1] == "double"))
        ]
    return {label: texts[label].cast(storage) for label, storage in reversed(possible)}
