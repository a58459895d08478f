"""pandas columns for the engine. As in PySpark, NaN is a null."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

import pandas as pd
import pyarrow as pa

from firesteel.sql import types
from firesteel.sql._transfer.arrow import encode_or_pickle
from firesteel.sql._transfer.clock import Clock
from firesteel.sql._transfer.wire import Encoded
from firesteel.sql.pandas.types import from_arrow_type
from firesteel.sql.types._inference import infer_schema

# Among objects of these types, Arrow's inference rounds nothing, and does not take one value's form for all.
_INFERRED_SAFELY = (types.IntegralType, types.DoubleType, types.BooleanType, types.StringType, types.BinaryType)


def encode_series(values: Any, field: types.StructField, clock: Clock) -> Encoded:
    """A series, or the NumPy or pandas array of one, as a column. A value that does not fit is a `Misfit`."""
    return encode_or_pickle(lambda: _array(values, field.dataType), lambda: _objects(values), field, clock, True)


def encode_struct(columns: Sequence[Any], size: int, field: types.StructField, clock: Clock) -> Encoded:
    """A column of structs, given such an array for each of their fields."""
    schema = cast("types.StructType", field.dataType)

    def array() -> pa.Array:
        children = [_array(values, part.dataType) for values, part in zip(columns, schema, strict=True)]
        return pa.StructArray.from_arrays(children, schema.names) if children else pa.array([{}] * size)

    return encode_or_pickle(array, lambda: list(zip(*map(_objects, columns), strict=True)), field, clock, True)


def _array(values: Any, data_type: types.DataType) -> pa.Array:
    if values.dtype == object and not _is_inferred_safely(data_type):
        raise pa.ArrowNotImplementedError
    array = pa.array(values, from_pandas=True)
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def _objects(values: Any) -> list[Any]:
    objects: list[Any] = pd.Series(values, dtype=values.dtype).tolist()
    return objects


def infer_field(series: pd.Series, name: str, by_arrow: bool, **options: bool) -> types.StructField:
    """The field for a column. Unless `by_arrow`, it is the one that the column's values would get as Python objects."""
    if series.dtype != object or by_arrow:
        data_type = from_arrow_type(pa.array(series, from_pandas=True).type, options["ntz"])
        if not by_arrow and isinstance(data_type, (types.IntegralType, types.FloatType)):
            data_type = types.LongType() if isinstance(data_type, types.IntegralType) else types.DoubleType()
        return types.StructField(name, data_type)
    if pd.api.types.infer_dtype(series[:1]) == "string":  # whatever else follows becomes a string too
        return types.StructField(name, types.StringType())
    present = [(value.tolist() if hasattr(value, "dtype") else value,) for value in series.dropna()]
    return infer_schema(present or [(None,)], [name], **options)[0]


def _is_inferred_safely(data_type: types.DataType) -> bool:
    if isinstance(data_type, types.ArrayType):
        return isinstance(data_type.elementType, types.FloatType) or _is_inferred_safely(data_type.elementType)
    return isinstance(data_type, _INFERRED_SAFELY)
