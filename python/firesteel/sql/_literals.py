"""Python values as constants of an expression."""

from __future__ import annotations

import datetime
import decimal
import enum
from typing import Any

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.sql import types
from firesteel.sql._node import Node

# A datetime is also a date, so it comes first.
_TEMPORAL: dict[type, types.DataType] = {
    datetime.datetime: types.TimestampType(),
    datetime.date: types.DateType(),
    datetime.time: types.TimeType(),
    datetime.timedelta: types.DayTimeIntervalType(),
}
_NUMPY: dict[str, types.DataType] = {
    "int8": types.ByteType(),
    "int16": types.ShortType(),
    "int32": types.IntegerType(),
    "int64": types.LongType(),
    "float32": types.FloatType(),
    "float64": types.DoubleType(),
}


def literal_node(value: Any) -> Node:
    """A constant of the type that PySpark gives `value`."""
    if hasattr(type(value), "_node"):
        raise PySparkValueError("A constant list cannot hold a Column. Use array(...).", "COLUMN_IN_LIST")
    if isinstance(value, enum.Enum):
        return literal_node(value.value)
    if type(value).__module__ == "numpy":
        return _numpy_node(value)
    if isinstance(value, decimal.Decimal) and not value.is_finite():
        raise PySparkValueError(f"A decimal cannot be {value}. Use a float.", "UNSUPPORTED_LITERAL")
    if isinstance(value, decimal.Decimal) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
        return Node("decimal", (), (str(value),))
    if value is None or isinstance(value, (int, float, str, bytes, bytearray)):
        return Node("literal", (), (value,))
    for kind, data_type in _TEMPORAL.items():
        if isinstance(value, kind):
            return Node("literal", (), (None if value != value else data_type.toInternal(value), data_type))  # NaT
    if isinstance(value, (list, tuple)):
        return Node("call", tuple(map(literal_node, value)), ("array",))
    raise PySparkTypeError(
        f"A {type(value).__name__} cannot be a constant. For a dictionary, use create_map.",
        "UNSUPPORTED_LITERAL",
        {"literal": repr(value)},
    )


def _numpy_node(value: Any) -> Node:
    if value.ndim:
        array = Node("call", tuple(map(_numpy_node, value)), ("array",))
        element = _NUMPY.get(value.dtype.name)
        return Node("cast", (array,), (types.ArrayType(element), False)) if element and not value.size else array
    if value.dtype.kind in "mM" and value.dtype.name != "datetime64[D]":
        value = value.astype(f"{value.dtype.kind}8[us]")  # in nanoseconds, `item` would give a bare integer
    if value.dtype.name in _NUMPY:
        return Node("literal", (), (value.item(), _NUMPY[value.dtype.name]))
    return literal_node(value.item())
