"""Finds the types of Python values.

It works a column at a time: the classes in a column are gathered in one pass that runs no Python code per value.
"""

from __future__ import annotations

import array
import datetime
import decimal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from firesteel.errors import PySparkTypeError, PySparkValueError
from firesteel.sql import types
from firesteel.sql.types import DataType, StructField, StructType

# A subclass comes before its base: bool is an int, and a datetime is a date.
_SCALARS: dict[type, DataType] = {
    bool: types.BooleanType(),
    int: types.LongType(),
    float: types.DoubleType(),
    str: types.StringType(),
    bytes: types.BinaryType(),
    bytearray: types.BinaryType(),
    decimal.Decimal: types.DecimalType(38, 18),
    datetime.datetime: types.TimestampType(),
    datetime.date: types.DateType(),
    datetime.time: types.TimeType(),
    datetime.timedelta: types.DayTimeIntervalType(),
}
_ARRAY = types.ArrayType(types.NullType())
_MAP = types.MapType(types.NullType(), types.NullType())
_STRUCT = StructType()


def infer_schema(
    rows: Sequence[Any], names: Sequence[str] | None = None, *, dicts_as_structs: bool = False, ntz: bool = False
) -> StructType:
    """The schema of `rows`: tuples, lists, Rows, dictionaries or objects. `names` renames the leading columns."""
    if not rows:
        raise PySparkValueError("There are no rows to take types from. Pass a schema.", "CANNOT_INFER_EMPTY_SCHEMA", {})
    for kind in set(map(type, rows)):
        if not issubclass(kind, (tuple, list, dict, type(None))) and _shape(kind) is not _STRUCT:
            raise PySparkTypeError(
                f"A row cannot be a bare {kind.__name__}. Wrap each value in a tuple, or pass a type as the schema.",
                "CANNOT_INFER_SCHEMA_FOR_TYPE",
                {"data_type": kind.__name__},
            )
    schema = _Inference(dicts_as_structs, ntz).struct([row for row in rows if row is not None], names or (), "")
    if len(names or ()) > len(schema):
        raise PySparkValueError(
            f"{len(names or ())} names were given for {len(schema)} columns.",
            "AXIS_LENGTH_MISMATCH",
            {"expected_length": str(len(names or ())), "actual_length": str(len(schema))},
        )
    for field in schema:
        if _has_null_type(field.dataType):
            raise PySparkValueError(
                f"Column `{field.name}` has no value to take its type from. Pass a schema.", "CANNOT_DETERMINE_TYPE", {}
            )
    return schema


@dataclass(frozen=True)
class _Inference:
    dicts_as_structs: bool
    ntz: bool

    def column(self, values: Sequence[Any], path: str) -> DataType:
        kinds = set(map(type, values)) - {type(None)}
        shapes = {self._shape(kind, path) for kind in kinds}
        if not shapes:
            return types.NullType()
        if types.StringType() in shapes and all(isinstance(shape, types.AtomicType) for shape in shapes):
            return types.StringType()
        if len(shapes) > 1:
            first, second, *_ = sorted(type(shape).__name__ for shape in shapes)
            raise PySparkTypeError(
                f"Column `{path}` mixes {' and '.join(sorted(kind.__name__ for kind in kinds))} values. "
                "Convert them to one type, or pass a schema.",
                "CANNOT_MERGE_TYPE",
                {"data_type1": first, "data_type2": second},
            )
        return self._complete(shapes.pop(), (value for value in values if value is not None), path)

    def struct(self, records: Sequence[Any], names: Sequence[str], path: str) -> StructType:
        labels, columns = _columns(records)
        labels[: len(names)] = names[: len(labels)]
        return StructType(
            StructField(label, self.column(column, f"{path}.{label}" if path else label))
            for label, column in zip(labels, columns, strict=True)
        )

    def _shape(self, kind: type, path: str) -> DataType:
        shape = _STRUCT if self.dicts_as_structs and issubclass(kind, dict) else _shape(kind)
        if shape is None:
            raise PySparkTypeError(
                f"Column `{path}` holds a {kind.__name__}, which no SQL type stands for.",
                "CANNOT_INFER_TYPE_FOR_FIELD",
                {"field_name": path},
            )
        return shape

    def _complete(self, shape: DataType, values: Iterable[Any], path: str) -> DataType:
        """Fills in what the class of the values does not tell."""
        if shape is _ARRAY:
            return types.ArrayType(self.column(list(chain.from_iterable(values)), path))
        if shape is _MAP:
            entries = [entry for mapping in values for entry in mapping.items()]
            keys, items = [key for key, _ in entries], [item for _, item in entries]
            return types.MapType(self.column(keys, path), self.column(items, path))
        if shape is _STRUCT:
            return self.struct(list(values), (), path)
        if self.ntz and shape == types.TimestampType() and all(value.tzinfo is None for value in values):
            return types.TimestampNTZType()
        return shape


def _shape(kind: type) -> DataType | None:
    """The type of a scalar class, or which of the three nested types a class stands for."""
    if kind is types.VariantVal:
        return types.VariantType()
    for scalar, data_type in _SCALARS.items():
        if issubclass(kind, scalar):
            return data_type
    if issubclass(kind, (list, array.array)):
        return _ARRAY
    if issubclass(kind, dict):
        return _MAP
    return _STRUCT if issubclass(kind, tuple) or kind.__dictoffset__ else None


def _columns(records: Sequence[Any]) -> tuple[list[str], list[Sequence[Any]]]:
    """Names and values of the records' fields. Sequences go by position; dictionaries and objects by name."""
    if not records:
        return [], []
    if all(issubclass(kind, (tuple, list)) for kind in set(map(type, records))):
        widths = set(map(len, records))
        if len(widths) > 1:
            raise PySparkValueError(
                f"Some rows have {min(widths)} values and others {max(widths)}.",
                "AXIS_LENGTH_MISMATCH",
                {"expected_length": str(min(widths)), "actual_length": str(max(widths))},
            )
        return _names(records[0]), list(zip(*records, strict=True))
    mappings = list(map(_by_name, records))
    labels = list(dict.fromkeys(chain.from_iterable(map(sorted, dict.fromkeys(map(tuple, mappings))))))
    return labels, [[mapping.get(label) for mapping in mappings] for label in labels]


def _names(record: Sequence[Any]) -> list[str]:
    own = getattr(record, "__fields__", None) or getattr(record, "_fields", None)
    return list(own) if own else [f"_{position + 1}" for position in range(len(record))]


def _by_name(record: Any) -> Mapping[str, Any]:
    if isinstance(record, (tuple, list)):
        return dict(zip(_names(record), record, strict=True))
    return record if isinstance(record, dict) else vars(record)


def _has_null_type(data_type: DataType) -> bool:
    return isinstance(data_type, types.NullType) or any(_has_null_type(part) for _, part, _ in data_type._parts())
