"""`createDataFrame` from pandas, NumPy and Arrow."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.sql._transfer.arrow import encode_array
from firesteel.sql._transfer.clock import Clock
from firesteel.sql._transfer.creation import renamed_fields
from firesteel.sql._transfer.from_pandas import encode_series, infer_field
from firesteel.sql._transfer.link import upload
from firesteel.sql._transfer.pickling import inside
from firesteel.sql._transfer.wire import Encoded
from firesteel.sql.pandas.types import from_arrow_schema
from firesteel.sql.types import StructField, StructType

if TYPE_CHECKING:
    from firesteel.sql import DataFrame, SparkSession

_BATCH_ROWS = 1 << 15


def from_columns(session: SparkSession, data: Any, schema: StructType | None, names: Sequence[str]) -> DataFrame:
    """Columns are matched with the schema's fields by position."""
    settings = session._jsession.conversions()
    encode: Callable[[Any, StructField, Clock], Encoded]
    if isinstance(data, np.ndarray):
        data = _table_of(data)
    if isinstance(data, pd.DataFrame):
        options = {"dicts_as_structs": settings["dictsAsStructs"], "ntz": settings["ntz"]}
        if schema is None:
            schema = StructType(infer_field(one, str(name), settings["arrow"], **options) for name, one in data.items())
        columns, encode = [one.iloc for _, one in data.items()], encode_series
    elif hasattr(data, "__arrow_c_stream__") and not isinstance(data, (pd.Series, pa.ChunkedArray)):
        data = pa.table(data)
        schema = from_arrow_schema(data.schema, settings["ntz"]) if schema is None else schema
        columns, encode = data.columns, encode_array
    else:
        raise PySparkTypeError(
            f"A {type(data).__name__} is not a table. Pass a frame, a table or a list of rows.",
            "CANNOT_INFER_SCHEMA_FOR_TYPE",
            {"data_type": type(data).__name__},
        )
    if len(columns) != len(schema):
        raise PySparkValueError(
            f"The schema has {len(schema)} fields, but the data has {len(columns)} columns.",
            "AXIS_LENGTH_MISMATCH",
            {"expected_length": str(len(schema)), "actual_length": str(len(columns))},
        )
    fields, clock = renamed_fields(schema, names), Clock(settings["zone"])

    def batches() -> Iterator[tuple[int, list[Encoded]]]:
        for start in range(0, len(data), _BATCH_ROWS):
            encoded = []
            for column, field in zip(columns, fields, strict=True):
                with inside(field.name):
                    encoded.append(encode(column[start : start + _BATCH_ROWS], field, clock))
            yield min(_BATCH_ROWS, len(data) - start), encoded

    return upload(session, fields, batches())


def _table_of(array: Any) -> pa.Table:
    if array.ndim not in (1, 2):
        raise PySparkValueError(
            f"An array of {array.ndim} dimensions is not a table.",
            "INVALID_NDARRAY_DIMENSION",
            {"dimensions": "1 or 2"},
        )
    columns = [array] if array.ndim == 1 else list(array.T)
    names = ["value"] if len(columns) == 1 else [f"_{position + 1}" for position in range(len(columns))]
    return pa.table([pa.array(column, from_pandas=True) for column in columns], names)
