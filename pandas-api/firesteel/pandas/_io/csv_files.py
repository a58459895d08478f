"""`read_csv`. The engine cuts files into fields, and this module finds pandas' labels, gaps and dtypes for them."""

from __future__ import annotations

import codecs
import contextlib
import csv
import inspect
import io
import os
import re
from collections import defaultdict
from typing import Any

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches
from firesteel.pandas._core.kinds import INTEGER, OBJECT, Kind
from firesteel.pandas._generic.base import from_pandas, listed
from firesteel.pandas._generic.surface import lacking
from firesteel.pandas._io.reading import is_one_file, load, read_spark_io
from firesteel.pandas._io.spark import from_spark
from firesteel.pandas.datetimes import to_datetime
from firesteel.sql import Column, DataFrame
from firesteel.sql import functions as F

#: What pandas reads as a missing value.
_MISSING = ["", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>", "N/A"]
_MISSING += ["NA", "NULL", "NaN", "None", "n/a", "nan", "null"]
_SPELLINGS = {
    "long": INTEGER,
    "double": r"(?i)\A\s*[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity)\s*\z",
    "boolean": r"(?i)\A(true|false)\z",
}
_STORAGES = {"integer": "long", "long": "long", "double": "double", "boolean": "boolean"}
#: The dtypes that the engine's values convert to as pandas would parse them.
_CONVERTIBLE = {"long": r"(?i)int\d+|uint(8|16|32)|float(32|64)", "double": "(?i)float(32|64)", "boolean": "boolean"}
_TRIAL_ROWS = 1000
_OF_PANDAS = inspect.signature(pd.read_csv).parameters
#: These choose how pandas works, and not what it gives.
_TUNING = ("low_memory", "memory_map", "engine", "cache_dates")
#: The engine has these for folders. pandas means more by them, so it reads a single file itself.
_STRICTER = ("comment", "escapechar", "nrows")
_PANDAS_PACKS = (".zip", ".xz", ".tar", ".tar.gz")


def read_csv(path: Any = None, sep: str | None = ",", **options: Any) -> Any:
    """CSV files, with the labels, dtypes and missing values that pandas finds.

    Options that pandas lacks go to the engine. For an open file, or one that the engine lacks, pandas reads it all.
    """
    path = options.pop("filepath_or_buffer", path)
    sep = options.pop("delimiter", None) or sep
    options = {
        name: value
        for name, value in options.items()
        if name not in _TUNING and not (name in _OF_PANDAS and value is _OF_PANDAS[name].default)
    }
    lacked = _lacked(sep, options)
    if is_one_file(path) and (lacked or _is_for_pandas(path, options)):
        has_pattern = "sep" in lacked and sep != r"\s+"
        found = pd.read_csv(
            path, sep=sep, engine="python" if has_pattern or "skipfooter" in options else None, **options
        )
        return from_pandas(found) if isinstance(found, pd.DataFrame) else map(from_pandas, found)
    if lacked:
        raise lacking(f"this `{lacked[0]}` of read_csv for other than one local file")
    return _in_engine(path, sep, **options)


def _is_for_pandas(path: Any, options: dict[str, Any]) -> bool:
    if not isinstance(path, (str, os.PathLike)) or os.fspath(path).endswith(_PANDAS_PACKS):
        return True
    is_pysparks = isinstance(options.get("names"), str) or options.keys() - _OF_PANDAS.keys()
    return not is_pysparks and (any(name in options for name in _STRICTER) or {"names", "usecols"} <= options.keys())


def _lacked(sep: str | None, options: dict[str, Any]) -> list[str]:
    own = inspect.signature(_in_engine).parameters
    fits = {name: name in own for name in options if name in _OF_PANDAS} | {
        "sep": sep is not None and (len(sep) == 1 or sep == r"\t" or set(sep).isdisjoint(r"\^$.|?*+()[]{}")),
        "header": options.get("header") in (0, None, "infer"),
        "skiprows": isinstance(options.get("skiprows", 0), int),
    }
    return [name for name, fit in fits.items() if not fit]


def _in_engine(
    path: Any,
    sep: Any,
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
    quotechar: str | None = None,
    escapechar: str | None = None,
    comment: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Any:
    has_header = names is None if header == "infer" else header == 0
    encoding = encoding and codecs.lookup(encoding).name.removesuffix("-sig")
    options |= {"sep": "\\\\" if sep == "\\" else sep, "quote": quotechar, "escape": escapechar, "comment": comment}
    options |= {"encoding": encoding, "skipRows": skiprows, "header": has_header}
    if isinstance(names, str):
        return read_spark_io(path, "csv", names, index_col, **options)
    guessed = load(path, "csv", options | {"inferSchema": True}).schema
    labels = pd.Index(names if names is not None else _header(path, options) if has_header else range(len(guessed)))
    if len(labels) != len(guessed):
        raise ValueError(f"The file has {len(guessed)} columns, but there are {len(labels)} names.")

    def typed(storages: dict[Any, str]) -> DataFrame:
        schema = ", ".join(f"_{at} {storages.get(label, 'string')}" for at, label in enumerate(labels))
        frame = load(path, "csv", options, schema)
        return frame if nrows is None else frame.limit(nrows)

    wanted = _chosen(labels, usecols)
    columns = {label: F.col(f"_{labels.get_loc(label)}") for label in wanted}
    dtypes = {label: pd.api.types.pandas_dtype(each) for label, each in _by_label(dtype, labels, wanted).items()}
    categories = {label: each for label, each in dtypes.items() if _is_inferred_category(each)}
    dtypes = {label: each for label, each in dtypes.items() if label not in categories}
    gaps = {label: listed(each) for label, each in _by_label(na_values, labels, wanted).items()}
    dates = [] if not parse_dates else _labels(wanted, listed(index_col) if parse_dates is True else parse_dates)

    guesses = {label: _STORAGES.get(field.dataType.typeName()) for label, field in zip(labels, guessed, strict=True)}
    storages = {
        label: storage
        for label in wanted
        if (storage := guesses[label]) and keep_default_na and label not in gaps and label not in dates
        if label not in dtypes or re.fullmatch(_CONVERTIBLE[storage], str(dtypes[label]))
    }
    # The engine takes an integer for a double if it is very large, or has spaces around it.
    doubles = {label: columns[label] for label, storage in storages.items() if storage == "double"}
    for label, _ in _spelled(typed({}).limit(_TRIAL_ROWS), doubles, [(label, "long") for label in doubles]):
        del storages[label]

    frame = typed(storages)
    texts = {
        label: _present(columns[label], gaps.get(label, []), keep_default_na)
        for label in wanted.difference(list(storages), False)
    }
    times = {label for label in dates if _are_times(frame, texts[label], date_format, dayfirst)}
    untyped = {label: text for label, text in texts.items() if label not in dtypes and label not in times}
    numbers, too_large = _as_numbers(frame, untyped, gaps)
    result = from_spark(frame.select(*(columns | texts | numbers).values())).set_axis(wanted, axis=1)
    for label, each in (too_large | dtypes).items():
        result[label] = result[label].astype(each) if label in storages else _parsed(result[label], each)
    result = result.astype(categories)
    for label in times:
        result[label] = to_datetime(result[label], format=date_format, dayfirst=dayfirst)
    if index_col is None or index_col is False:
        return result
    levels = _labels(wanted, listed(index_col))
    return result.set_index(levels).rename_axis(
        [None if str(level).startswith("Unnamed: ") else level for level in levels]
    )


def _is_inferred_category(dtype: Any) -> bool:
    """Whether it is a categorical whose values pandas reads as it reads any column. pandas 2 keeps them as text."""
    if not isinstance(dtype, pd.CategoricalDtype) or dtype.categories is not None:
        return False
    return not isinstance(pd.read_csv(io.StringIO("a\n1"), dtype="category").iloc[0, 0], str)


def _labels(labels: Any, given: Any) -> list[Any]:
    """Each is a label or a position."""
    return [labels[each] if isinstance(each, int) else each for each in given if each is not None]


def _by_label(option: Any, labels: Any, wanted: Any) -> dict[Any, Any]:
    """An option that is one for all columns, or a dict by label or by position."""
    if not isinstance(option, dict):
        return {} if option is None else dict.fromkeys(wanted, option)
    keys = {label: label if label in option else labels.get_loc(label) for label in wanted}
    return {label: option[key] for label, key in keys.items() if key in option or isinstance(option, defaultdict)}


def _chosen(labels: Any, usecols: Any) -> Any:
    if usecols is None:
        return labels
    wanted = list(filter(usecols, labels)) if callable(usecols) else _labels(labels, usecols)
    if unknown := [each for each in wanted if each not in labels]:
        raise ValueError(f"Usecols do not match columns, columns expected but not found: {unknown}")
    return labels[labels.isin(wanted)]


def _header(path: Any, options: dict[str, Any]) -> Any:
    """pandas names the columns whose names are empty or repeated."""
    csv.writer(line := io.StringIO()).writerow(load(path, "csv", options | {"header": False}).first() or [])
    return pd.read_csv(io.StringIO(line.getvalue())).columns


def _numbers_among(gaps: list[Any]) -> list[float]:
    return [float(each) for each in pd.to_numeric(pd.Series(gaps, dtype=OBJECT), errors="coerce").dropna()]


def _present(text: Column, gaps: list[Any], keep_default: bool) -> Column:
    """A whole number among `gaps` stands for both its spellings."""
    whole = [int(each) for each in _numbers_among(gaps) if each.is_integer()]
    missing = [*_MISSING * keep_default, *map(str, gaps + whole), *(f"{each}.0" for each in whole)]
    text = F.coalesce(text, F.lit(""))
    return F.when(~text.isin(missing), text) if missing else text


def _are_times(frame: DataFrame, text: Column, date_format: str | None, dayfirst: bool) -> bool:
    """pandas leaves a column as it is if it cannot read it as times. Here the first rows decide."""
    with contextlib.suppress(ValueError):
        pd.to_datetime(
            frame.select(text).limit(_TRIAL_ROWS).toPandas().iloc[:, 0], format=date_format, dayfirst=dayfirst
        )
        return True
    return False


def _spelled(
    rows: DataFrame, texts: dict[Any, Column], pairs: list[tuple[Any, str]]
) -> dict[tuple[Any, str], bool | None]:
    """Those pairs of a label and a storage for which no value is misspelled: with None if there is no value."""
    tests = [F.bool_and(texts[label].rlike(_SPELLINGS[storage])) for label, storage in pairs]
    found = rows.agg(*tests).collect()[0] if tests else []
    return {pair: fits for pair, fits in zip(pairs, found, strict=True) if fits is not False}


def _as_numbers(
    frame: DataFrame, texts: dict[Any, Column], gaps: dict[Any, list[Any]]
) -> tuple[dict[Any, Column], dict[Any, Any]]:
    """The columns that hold numbers or booleans, and the dtypes of those whose integers need over 63 bits."""
    pairs = [(label, storage) for label in texts for storage in _SPELLINGS]
    found = _spelled(frame, texts, list(_spelled(frame.limit(_TRIAL_ROWS), texts, pairs)))
    storages = {label: storage for (label, storage), fits in reversed(found.items()) if fits or storage == "double"}
    numbers, too_large = {}, {}
    for label, storage in storages.items():
        text = texts[label]
        if storage == "long" and not frame.where(text.isNotNull() & text.try_cast("long").isNull()).isEmpty():
            is_unsigned = F.coalesce(
                text.try_cast("decimal(38, 0)").between(0, F.lit(str(2**64 - 1)).cast("decimal(38, 0)")), F.lit(False)
            )
            if frame.where(~is_unsigned).isEmpty():
                too_large[label] = pd.api.types.pandas_dtype("uint64")
            continue
        value = text.cast(storage)
        missing = _numbers_among(gaps.get(label, [])) if storage == "double" else []
        numbers[label] = F.when(~value.isin(missing), value) if missing else value
    return numbers, too_large


def _parsed(texts: Any, dtype: Any) -> Any:
    """A series of text in the dtype that the user states. pandas parses it, so that it refuses what it would."""
    if dtype.kind == "U" or dtype == texts.dtype:
        return texts
    if isinstance(dtype, pd.CategoricalDtype) and dtype.categories is None:
        return texts.astype(dtype)
    if dtype == OBJECT or isinstance(dtype, pd.StringDtype):
        return texts._map(lambda field: Field(field.raw, Kind(dtype, field.stated.storage)))
    if dtype in ("int64", "Int64"):
        text = texts._field.raw
        is_unfit = text.try_cast("long").isNull() | ~text.rlike(INTEGER)
        if not texts._table.rows.any(is_unfit if dtype == "int64" else text.isNotNull() & is_unfit):
            return texts._map(lambda _: Field(text.cast("long"), Kind.of(dtype)))

    def parse(values: Any) -> Any:
        lines = io.StringIO(values.to_csv(index=False, quoting=csv.QUOTE_ALL))
        return pd.read_csv(
            lines, dtype=dtype, na_values=[""], keep_default_na=False, float_precision="round_trip"
        ).iloc[:, 0]

    parse(texts._table.sample().iloc[:, 0])  # so that most mistakes are reported by this call
    return texts._map(lambda field: in_batches(parse, [field], Kind.of(dtype)))
