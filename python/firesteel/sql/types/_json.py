"""Reads the JSON form of a type, which is also how the engine reports one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import combinations_with_replacement
from typing import Any

from firesteel.errors import PySparkValueError
from firesteel.sql import types
from firesteel.sql.types._base import DataType

_PLAIN: dict[str, DataType] = {
    data_type.jsonValue(): data_type
    for data_type in (
        types.NullType(),
        types.BooleanType(),
        types.ByteType(),
        types.ShortType(),
        types.IntegerType(),
        types.LongType(),
        types.FloatType(),
        types.DoubleType(),
        types.StringType(),
        types.BinaryType(),
        types.VariantType(),
        types.DateType(),
        types.TimestampType(),
        types.TimestampNTZType(),
        types.CalendarIntervalType(),
        *(types.YearMonthIntervalType(*span) for span in combinations_with_replacement(range(2), 2)),
        *(types.DayTimeIntervalType(*span) for span in combinations_with_replacement(range(4), 2)),
    )
}
_SIZED: dict[str, Callable[..., DataType]] = {
    "decimal": types.DecimalType,
    "char": types.CharType,
    "varchar": types.VarcharType,
    "time": types.TimeType,
}
_NESTED: dict[str, Callable[[Mapping[str, Any]], DataType]] = {
    "array": types.ArrayType.fromJson,
    "map": types.MapType.fromJson,
    "struct": types.StructType.fromJson,
}


def from_json_value(value: str | Mapping[str, Any]) -> DataType:
    """The reverse of `DataType.jsonValue`."""
    if not isinstance(value, str):
        if value.get("type") in _NESTED:
            return _NESTED[value["type"]](value)
    elif value in _PLAIN:
        return _PLAIN[value]
    elif sized := re.fullmatch(r"decimal(\(\s*\d+\s*,\s*\d+\s*\))?|(?:char|varchar|time)\(\s*\d+\s*\)", value):
        return _SIZED[value.partition("(")[0]](*map(int, re.findall(r"\d+", sized[0])))
    elif value.startswith("string collate "):
        return types.StringType(value.removeprefix("string collate "))
    raise PySparkValueError(
        f"{value!r} is not the JSON form of a type. For SQL's spellings, such as `int`, use DataType.fromDDL.",
        "CANNOT_PARSE_DATATYPE",
        {"error": str(value)},
    )
