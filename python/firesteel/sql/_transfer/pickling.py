"""Checks Python values against their type and pickles them, a column at a time, for `PickleReader.java`."""

from __future__ import annotations

import array
import datetime
import decimal
import io
import pickle
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from types import NoneType
from typing import Any

from firesteel.errors import PySparkValueError
from firesteel.sql import types
from firesteel.sql._transfer.scalars import Misfit, convert_each, internal_values, wrong_class
from firesteel.sql._transfer.wire import Encoded, Encoding

_MISSING = ("NAType", "NaTType")  # pandas' own nulls, known by name so that pandas need not be loaded

_VERIFIED_CLASSES: dict[type, tuple[type, ...]] = {
    types.BooleanType: (bool,),
    types.ByteType: (int,),
    types.ShortType: (int,),
    types.IntegerType: (int,),
    types.LongType: (int,),
    types.FloatType: (float,),
    types.DoubleType: (float,),
    types.DecimalType: (decimal.Decimal,),
    types.BinaryType: (bytes, bytearray),
    types.DateType: (datetime.date,),
    types.TimestampType: (datetime.datetime,),
    types.TimestampNTZType: (datetime.datetime,),
    types.DayTimeIntervalType: (datetime.timedelta,),
    types.ArrayType: (list, tuple, array.array),
    types.MapType: (dict,),
}

_VARIANT_PARTS = types.StructType().add("value", types.BinaryType()).add("metadata", types.BinaryType())


@contextmanager
def inside(name: str) -> Iterator[None]:
    """Tells a `Misfit` which column or field it was found in."""
    try:
        yield
    except Misfit as misfit:
        misfit.path.insert(0, name)
        raise


def null_misfit(data_type: types.DataType) -> Misfit:
    return Misfit(None, data_type, "FIELD_NOT_NULLABLE_WITH_NAME", ", which is declared not null")


@dataclass(frozen=True)
class Pickling:
    """A way to read Python values.

    With `verify`, a value must be of its type's own class, as `createDataFrame` asks. With `nan_is_null`, values come
    from pandas. With `parses_text`, a string may spell a number. A naive timestamp is in `zone`, or else in this
    machine's.
    """

    verify: bool = False
    nan_is_null: bool = False
    parses_text: bool = False
    zone: datetime.tzinfo | None = None

    def column(self, values: list[Any], data_type: types.DataType, nullable: bool = True) -> Encoded:
        return _pickled(self._lists(values, data_type, nullable))

    def columns(self, records: list[Any], schema: types.StructType) -> list[Encoded]:
        """A column for each field of `records`: tuples, lists, dictionaries or objects."""
        return [_pickled(lists) for lists in self._fields(records, schema, None)]

    def _lists(
        self, values: list[Any], data_type: types.DataType, nullable: bool, present: list[Any] | None = None
    ) -> list[list[Any]]:
        """The flat lists for one column. `present` is None for each row of a null struct that the column is part of."""
        kinds = set(map(type, values))
        if missing := self._null_test(kinds):
            values = [None if missing(value) else value for value in values]
            kinds = set(map(type, values))
        if not nullable and NoneType in kinds and values.count(None) > (present or []).count(None):
            raise null_misfit(data_type)
        kinds.discard(NoneType)
        if self.verify:
            accepted = _VERIFIED_CLASSES.get(type(data_type), object)
            _refuse_classes(values, kinds, data_type, lambda kind: issubclass(kind, accepted))
        match data_type:
            case types.ArrayType():
                _refuse_classes(values, kinds, data_type, _is_sequence)
                return self._arrays(values, data_type)
            case types.MapType():
                if not all(issubclass(kind, Mapping) for kind in kinds):
                    values = convert_each(_mapping, values, data_type)
                return self._maps(values, data_type)
            case types.StructType():
                present = [None if value is None else True for value in values]
                return [present, *chain.from_iterable(self._fields(values, data_type, present))]
            case types.VariantType():
                _refuse_classes(values, kinds, data_type, lambda kind: kind is types.VariantVal)
                return self._lists(values, _VARIANT_PARTS, nullable, present)
            case types.TimestampType() if self.zone:
                values = [_in_zone(value, self.zone) for value in values]
            case types.NumericType() if self.parses_text and str in kinds:
                values = convert_each(_parsed, values, data_type)
        return [internal_values(values, kinds, data_type)]

    def _null_test(self, kinds: set[type]) -> Callable[[Any], bool] | None:
        """What else than None stands for null among values of these classes."""
        missing = {kind for kind in kinds if kind.__name__ in _MISSING}
        floats = {kind for kind in kinds if self.nan_is_null and kind.__name__.lower().startswith(("float", "decimal"))}
        if not missing and not floats:
            return None
        return lambda value: type(value) in missing or (type(value) in floats and value != value)

    def _arrays(self, values: list[Any], data_type: types.ArrayType) -> list[list[Any]]:
        elements = list(chain.from_iterable(_unboxed_elements(value) for value in values if value is not None))
        return [_lengths(values), *self._lists(elements, data_type.elementType, data_type.containsNull)]

    def _maps(self, values: list[Any], data_type: types.MapType) -> list[list[Any]]:
        maps = list(filter(None, values))
        keys = list(chain.from_iterable(maps))
        items = list(chain.from_iterable(mapping.values() for mapping in maps))
        key_lists = self._lists(keys, data_type.keyType, False)
        if len(key_lists) == 1 and key_lists[0] is not keys:
            _refuse_merged_keys(maps, key_lists[0], data_type)
        item_lists = self._lists(items, data_type.valueType, data_type.valueContainsNull)
        return [_lengths(values), [True] * len(keys), *key_lists, *item_lists]

    def _fields(
        self, records: list[Any], schema: types.StructType, present: list[Any] | None
    ) -> Iterator[list[list[Any]]]:
        positional = all(issubclass(kind, (tuple, list)) for kind in set(map(type, records)))
        if not positional or set(map(len, records)) - {len(schema)}:
            records = [_by_position(record, schema) for record in records]
        cells = list(chain.from_iterable(records))
        for position, field in enumerate(schema):
            with inside(field.name):
                yield self._lists(cells[position :: len(schema)], field.dataType, field.nullable, present)


def packed(values: list[Any], data_type: types.DataType) -> Encoded | None:
    """A quicker way for a column of doubles or longs that has nothing else in it."""
    if type(data_type) is not types.LongType and (
        type(data_type) is not types.DoubleType or set(map(type, values)) != {float}
    ):
        return None
    try:
        words = struct.pack(f"<{len(values)}{'q' if type(data_type) is types.LongType else 'd'}", *values)
    except struct.error:
        return None
    return Encoded(Encoding.PICKLE, b"".join((pickle.BINBYTES, struct.pack("<I", len(words)), words, pickle.STOP)))


def _pickled(lists: Iterable[list[Any]]) -> Encoded:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=4)
    pickler.fast = True  # no memo
    for values in lists:
        pickler.dump(values)
    return Encoded(Encoding.PICKLE, buffer.getbuffer())


def _refuse_classes(
    values: list[Any], kinds: set[type], data_type: types.DataType, fits: Callable[[type], bool]
) -> None:
    if refused := {kind for kind in kinds if not fits(kind)}:
        raise wrong_class(next(value for value in values if type(value) in refused), data_type)


def _refuse_merged_keys(maps: list[Mapping[Any, Any]], converted: list[Any], data_type: types.MapType) -> None:
    keys = iter(converted)
    for mapping in maps:
        if len(set(islice(keys, len(mapping)))) < len(mapping):
            raise Misfit(mapping, data_type, "DUPLICATED_MAP_KEY", ", in which two of its keys would be the same")


def _is_sequence(kind: type) -> bool:
    listlike = issubclass(kind, (Sequence, Set, ValuesView, array.array)) or hasattr(kind, "__array_ufunc__")
    return listlike and not issubclass(kind, (str, bytes))


def _unboxed_elements(value: Any) -> Any:
    """NumPy makes plain numbers of a whole array far faster than of its elements."""
    return value.tolist() if hasattr(value, "dtype") and value.dtype.kind in "biuf" else value


def _mapping(value: Any) -> Mapping[Any, Any]:
    """Arrow spells a map as a list of pairs."""
    if isinstance(value, list) and all(isinstance(pair, tuple) for pair in value) and len(dict(value)) == len(value):
        return dict(value)
    return dict(value.items())


def _parsed(value: Any) -> Any:
    return decimal.Decimal(value) if isinstance(value, str) else value


def _lengths(values: list[Any]) -> list[int | None]:
    return [None if value is None else len(value) for value in values]


def _in_zone(value: Any, zone: datetime.tzinfo) -> Any:
    return value.replace(tzinfo=zone) if isinstance(value, datetime.datetime) and not value.tzinfo else value


def _by_position(record: Any, schema: types.StructType) -> Sequence[Any]:
    try:
        return [None] * len(schema) if record is None else schema._values_of(record)
    except PySparkValueError as error:
        if isinstance(record, (tuple, list)):
            raise Misfit(record, schema, str(error.getCondition()), f", whose length is {len(schema)}") from None
        raise wrong_class(record, schema) from None
