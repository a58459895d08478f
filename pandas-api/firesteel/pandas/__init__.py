"""pandas' API on the engine: lazy, in parallel and larger than memory, with pandas' own answers.

Examples:
    >>> import firesteel.pandas as ps
    >>> ps.range(1000)["id"].rolling(3).mean().tail(2).tolist()
    [997.0, 998.0]
"""

from typing import Any

import pandas as _pandas
from firesteel.pandas._combining.binning import cut, qcut
from firesteel.pandas._combining.concat import concat
from firesteel.pandas._combining.merging import merge, merge_asof
from firesteel.pandas._combining.reshaping import crosstab, get_dummies, melt, pivot, pivot_table
from firesteel.pandas._generic.base import from_pandas
from firesteel.pandas._generic.surface import no_attribute
from firesteel.pandas._io.csv_files import read_csv
from firesteel.pandas._io.reading import (
    read_delta,
    read_excel,
    read_json,
    read_parquet,
    read_spark_io,
    read_table,
)
from firesteel.pandas._io.spark import sql
from firesteel.pandas.config import get_option, option_context, options, reset_option, set_option
from firesteel.pandas.datetimes import to_datetime, to_timedelta
from firesteel.pandas.frame import DataFrame
from firesteel.pandas.indexes import CategoricalIndex, DatetimeIndex, Index, MultiIndex, TimedeltaIndex
from firesteel.pandas.namespace import (
    broadcast,
    date_range,
    isna,
    isnull,
    json_normalize,
    notna,
    notnull,
    range,
    timedelta_range,
    to_numeric,
    unique,
)
from firesteel.pandas.series import Series
from pandas import NA, CategoricalDtype, DateOffset, Grouper, NamedAgg, NaT, Timedelta, Timestamp

__all__ = [
    "NA",
    "CategoricalDtype",
    "CategoricalIndex",
    "DataFrame",
    "DateOffset",
    "DatetimeIndex",
    "Grouper",
    "Index",
    "MultiIndex",
    "NaT",
    "NamedAgg",
    "Series",
    "Timedelta",
    "TimedeltaIndex",
    "Timestamp",
    "broadcast",
    "concat",
    "crosstab",
    "cut",
    "date_range",
    "from_pandas",
    "get_dummies",
    "get_option",
    "isna",
    "isnull",
    "json_normalize",
    "melt",
    "merge",
    "merge_asof",
    "notna",
    "notnull",
    "option_context",
    "options",
    "pivot",
    "pivot_table",
    "qcut",
    "range",
    "read_csv",
    "read_delta",
    "read_excel",
    "read_json",
    "read_parquet",
    "read_spark_io",
    "read_table",
    "reset_option",
    "set_option",
    "sql",
    "timedelta_range",
    "to_datetime",
    "to_numeric",
    "to_timedelta",
    "unique",
]


def __getattr__(name: str) -> Any:
    raise no_attribute("firesteel.pandas", _pandas, name)
