"""Types and schemas, to Arrow's and back."""

from __future__ import annotations

import json

import pyarrow as pa

from firesteel.errors import PySparkTypeError
from firesteel.sql import types

_METADATA_KEY = b"SPARK::metadata::json"

_ARROW_TYPES: dict[type, pa.DataType] = {
    types.NullType: pa.null(),
    types.BooleanType: pa.bool_(),
    types.ByteType: pa.int8(),
    types.ShortType: pa.int16(),
    types.IntegerType: pa.int32(),
    types.LongType: pa.int64(),
    types.FloatType: pa.float32(),
    types.DoubleType: pa.float64(),
    types.StringType: pa.string(),
    types.CharType: pa.string(),
    types.VarcharType: pa.string(),
    types.BinaryType: pa.binary(),
    types.DateType: pa.date32(),
    types.TimestampType: pa.timestamp("us", "UTC"),
    types.TimestampNTZType: pa.timestamp("us"),
    types.DayTimeIntervalType: pa.duration("us"),
    types.YearMonthIntervalType: pa.int32(),
}

# An unsigned type takes the next wider one.
_TYPES_BY_ARROW_ID: dict[int, types.DataType] = {
    pa.null().id: types.NullType(),
    pa.bool_().id: types.BooleanType(),
    pa.int8().id: types.ByteType(),
    pa.int16().id: types.ShortType(),
    pa.int32().id: types.IntegerType(),
    pa.int64().id: types.LongType(),
    pa.uint8().id: types.ShortType(),
    pa.uint16().id: types.IntegerType(),
    pa.uint32().id: types.LongType(),
    pa.uint64().id: types.LongType(),
    pa.float16().id: types.FloatType(),
    pa.float32().id: types.FloatType(),
    pa.float64().id: types.DoubleType(),
    pa.string().id: types.StringType(),
    pa.large_string().id: types.StringType(),
    pa.string_view().id: types.StringType(),
    pa.binary().id: types.BinaryType(),
    pa.binary(1).id: types.BinaryType(),
    pa.large_binary().id: types.BinaryType(),
    pa.binary_view().id: types.BinaryType(),
    pa.date32().id: types.DateType(),
    pa.date64().id: types.DateType(),
    pa.duration("us").id: types.DayTimeIntervalType(),
}


def to_arrow_type(dt: types.DataType) -> pa.DataType:
    """The Arrow type in which values of `dt` cross to Python.

    Examples:
        >>> to_arrow_type(types.ArrayType(types.LongType()))
        ListType(list<element: int64>)
    """
    match dt:
        case types.DecimalType():
            return pa.decimal128(dt.precision, dt.scale)
        case types.ArrayType():
            return pa.list_(pa.field("element", to_arrow_type(dt.elementType), dt.containsNull))
        case types.MapType():
            value = pa.field("value", to_arrow_type(dt.valueType), dt.valueContainsNull)
            return pa.map_(to_arrow_type(dt.keyType), value)
        case types.StructType():
            return pa.struct(to_arrow_schema(dt))
    if type(dt) not in _ARROW_TYPES:
        raise _unsupported(dt.simpleString())
    return _ARROW_TYPES[type(dt)]


def to_arrow_schema(schema: types.StructType) -> pa.Schema:
    """The Arrow schema of `DataFrame.toArrow`.

    Examples:
        >>> to_arrow_schema(spark.range(1).schema)
        id: int64 not null
    """
    return pa.schema(
        pa.field(
            field.name,
            to_arrow_type(field.dataType),
            field.nullable or isinstance(field.dataType, types.NullType),
            {_METADATA_KEY: json.dumps(field.metadata)} if field.metadata else None,
        )
        for field in schema
    )


def from_arrow_type(at: pa.DataType, prefer_timestamp_ntz: bool = False) -> types.DataType:
    """The type that holds Arrow values of type `at`. A timestamp without a zone is an instant, unless preferred not.

    Examples:
        >>> from_arrow_type(pa.large_string())
        StringType()
    """
    if at.id in _TYPES_BY_ARROW_ID:
        return _TYPES_BY_ARROW_ID[at.id]
    if pa.types.is_timestamp(at):
        return types.TimestampNTZType() if prefer_timestamp_ntz and at.tz is None else types.TimestampType()
    if pa.types.is_decimal(at):
        return types.DecimalType(at.precision, at.scale)
    if pa.types.is_dictionary(at):
        return from_arrow_type(at.value_type, prefer_timestamp_ntz)
    if pa.types.is_map(at):
        key, value = (from_arrow_type(part, prefer_timestamp_ntz) for part in (at.key_type, at.item_type))
        return types.MapType(key, value, at.item_field.nullable)
    if hasattr(at, "value_field"):
        return types.ArrayType(from_arrow_type(at.value_type, prefer_timestamp_ntz), at.value_field.nullable)
    if pa.types.is_struct(at):
        return from_arrow_schema(pa.schema(at), prefer_timestamp_ntz)
    raise _unsupported(str(at))


def from_arrow_schema(arrow_schema: pa.Schema, prefer_timestamp_ntz: bool = False) -> types.StructType:
    """The schema that `createDataFrame` gives an Arrow table.

    Examples:
        >>> from_arrow_schema(pa.schema({"depth": pa.float64()})).simpleString()
        'struct<depth:double>'
    """
    return types.StructType(
        types.StructField(
            field.name,
            from_arrow_type(field.type, prefer_timestamp_ntz),
            field.nullable,
            json.loads((field.metadata or {}).get(_METADATA_KEY, "{}")),
        )
        for field in arrow_schema
    )


def _unsupported(name: str) -> PySparkTypeError:
    return PySparkTypeError(
        f"Values of type {name} cannot cross through Arrow. Cast them to another type first.",
        "UNSUPPORTED_DATA_TYPE_FOR_ARROW_CONVERSION",
        {"data_type": name},
    )
