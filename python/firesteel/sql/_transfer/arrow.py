"""Arrow arrays from the engine, and to it once they have exactly the layout of their type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firesteel.sql import types
from firesteel.sql._transfer.clock import Clock, Microseconds
from firesteel.sql._transfer.pickling import Pickling, inside, null_misfit
from firesteel.sql._transfer.scalars import Misfit
from firesteel.sql._transfer.wire import Batch, Encoded, Encoding
from firesteel.sql.pandas.types import from_arrow_type, to_arrow_type

_TICKS_PER_MICROSECOND = 1000


class ArrayReader:
    """Reads batches whose columns have these types. No value is copied."""

    def __init__(self, data_types: Sequence[types.DataType]) -> None:
        self._schemas = [pa.schema([("", to_arrow_type(data_type))]) for data_type in data_types]

    def __call__(self, batch: Batch) -> list[pa.Array]:
        columns = zip(batch.columns, self._schemas, strict=True)
        return [pa.ipc.read_record_batch(pa.py_buffer(column), schema).column(0) for column, schema in columns]


def encode_array(array: pa.Array | pa.ChunkedArray, field: types.StructField, clock: Clock) -> Encoded:
    """An array of any Arrow type as a column for the engine. A value that does not fit is a `Misfit`."""
    return encode_or_pickle(lambda: array, array.to_pylist, field, clock, nan_is_null=False)


def encode_or_pickle(
    array: Callable[[], Any], values: Callable[[], list[Any]], field: types.StructField, clock: Clock, nan_is_null: bool
) -> Encoded:
    """Arrow casts the array where that is plainly exact. All else is left to the rules for Python values."""
    try:
        fitted = _Fitting(clock, field.name).fit(array(), field.dataType, field.nullable)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return Pickling(nan_is_null=nan_is_null, zone=clock.zone).column(values(), field.dataType, field.nullable)
    return Encoded(Encoding.ARROW, memoryview(pa.record_batch([fitted], [""]).serialize()).cast("B"))


def microseconds(array: pa.Array) -> Microseconds:
    """The words of timestamps or durations, with 0 for a null."""
    words: Microseconds = array.view(pa.int64()).fill_null(0).to_numpy()
    return words


def null_mask(array: pa.Array) -> Any:
    return array.is_null().to_numpy(zero_copy_only=False) if array.null_count else None


def as_list(array: pa.Array) -> pa.Array:
    """A map as the list of its entries. Any other array as it is."""
    return array.cast(pa.list_(array.type.field(0).type)) if pa.types.is_map(array.type) else array


def offsets_of(lists: pa.Array) -> Any:
    """Where each row's elements start and end in `lists.flatten()`."""
    return np.concatenate(([0], pc.list_value_length(lists).fill_null(0).to_numpy().cumsum()))


class _Fitting:
    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._name = name

    def fit(self, array: Any, data_type: types.DataType, nullable: bool, excused_nulls: int = 0) -> pa.Array:
        """`excused_nulls` is the number of rows in which the enclosing struct is null."""
        if isinstance(array, pa.ChunkedArray):
            array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
        if pa.types.is_dictionary(array.type):
            array = array.dictionary_decode()
        if not nullable and array.null_count > excused_nulls:
            raise null_misfit(data_type)
        if array.null_count == len(array):
            return pa.nulls(len(array), to_arrow_type(data_type.toNullable()))
        match data_type:
            case types.ArrayType() if hasattr(array.type, "value_field"):
                return self._list(array, data_type.elementType, data_type.containsNull)
            case types.MapType() if pa.types.is_map(array.type):
                entry = types.StructType().add(array.type.key_field.name, data_type.keyType, False)
                entry.add(array.type.item_field.name, data_type.valueType, data_type.valueContainsNull)
                if from_arrow_type(array.type.key_type) == data_type.keyType:  # else two keys might become one
                    return self._list(as_list(array), entry, False)
            case types.StructType() if pa.types.is_struct(array.type):
                return self._struct(array, data_type)
            case types.TimestampType() | types.TimestampNTZType() if pa.types.is_timestamp(array.type):
                return self._times(array, array.type.tz is None and isinstance(data_type, types.TimestampType))
            case types.DayTimeIntervalType() if pa.types.is_duration(array.type):
                return self._times(array, False)
            case _ if _casts_exactly(array.type, data_type):
                return array.cast(to_arrow_type(data_type))
        raise pa.ArrowNotImplementedError

    def _list(self, array: pa.Array, element_type: types.DataType, nullable: bool) -> pa.Array:
        elements = self.fit(array.flatten(), element_type, nullable)
        return pa.ListArray.from_arrays(pa.array(offsets_of(array), pa.int32()), elements, mask=array.is_null())

    def _struct(self, array: pa.Array, schema: types.StructType) -> pa.Array:
        """Fields are matched by name if they have the schema's names, and else by position."""
        names, children = [field.name for field in array.type], array.flatten()
        if len(names) != len(schema):
            raise Misfit(array[0].as_py(), schema, "FIELD_STRUCT_LENGTH_MISMATCH", ", which has other fields")
        if names != schema.names and sorted(names) == sorted(set(schema.names)):
            children = [children[names.index(name)] for name in schema.names]
        fitted = []
        for child, field in zip(children, schema, strict=True):
            with inside(field.name):
                fitted.append(self.fit(child, field.dataType, field.nullable, array.null_count))
        return pa.StructArray.from_arrays(fitted, schema.names, mask=array.is_null()) if fitted else array

    def _times(self, array: pa.Array, is_reading: bool) -> pa.Array:
        """Nanoseconds are cut off."""
        if array.type.unit == "ns":
            words = microseconds(array) // _TICKS_PER_MICROSECOND
        else:
            words = microseconds(array.view(pa.duration(array.type.unit)).cast(pa.duration("us")))
        return pa.array(self._clock.instants(words, self._name) if is_reading else words, mask=null_mask(array))


def _casts_exactly(source: pa.DataType, data_type: types.DataType) -> bool:
    """Whether Arrow's checked cast either agrees with the rules for Python values, or fails."""
    match data_type:
        case types.IntegralType() | types.FloatType() | types.DoubleType() | types.YearMonthIntervalType():
            return bool(pa.types.is_integer(source) or pa.types.is_floating(source))
        case types.DecimalType():
            return bool(pa.types.is_decimal(source))
        case types.StringType() | types.BinaryType():
            return source in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())
        case types.DateType():
            return bool(pa.types.is_date(source))
    return isinstance(data_type, types.BooleanType) and source == pa.bool_()
