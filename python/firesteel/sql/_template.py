"""The `{name}` fields of `SparkSession.sql`."""

from __future__ import annotations

import datetime
import decimal
import math
import re
import string
from collections.abc import Mapping, Sequence
from typing import Any

from firesteel._sql_text import identifier, string_literal
from firesteel.errors import PySparkValueError
from firesteel.sql.column import Column
from firesteel.sql.dataframe import DataFrame

_QUOTED = r"`(?:[^`]|``)*`"


class Template(string.Formatter):
    """Fills the fields with SQL. A frame becomes a name, which `frames` binds for this one statement."""

    def __init__(self) -> None:
        self.frames: dict[str, Any] = {}

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value, key = super().get_field(field_name, args, kwargs)
        return self._sql(value, field_name), key

    def _sql(self, value: Any, field: str) -> Any:
        match value:
            case DataFrame():
                return self._name_of(value._jdf)
            case Column() if value._node.kind == "column":
                return _identifier_path(value._node.details[0])
            case None:
                return "NULL"
            case str():
                return string_literal(value)
            case float() | decimal.Decimal() if not math.isfinite(value):
                return f"CAST('{value}' AS DOUBLE)"
            case int() | float() | decimal.Decimal():
                return _Number(value)
            case bytes() | bytearray():
                return f"X'{value.hex()}'"
            case datetime.datetime():
                return f"TIMESTAMP '{value}'"
            case datetime.date():
                return f"DATE '{value}'"
            case datetime.timedelta():
                return f"INTERVAL {value // datetime.timedelta(microseconds=1)} MICROSECONDS"
            case tuple() | list():
                return f"({', '.join(format(self._sql(item, field)) for item in value)})"
        raise PySparkValueError(
            f"{{{field}}} must be a DataFrame, a plain column or a value, not {value!r}.",
            "VALUE_NOT_PLAIN_COLUMN_REFERENCE",
            {"val": str(value), "field_name": field},
        )

    def _name_of(self, frame: Any) -> str:
        name = f"_frame_{frame._id}"
        self.frames[name] = frame
        return name


class _Number:
    """A number that takes a format, as in `{depth:.2f}`."""

    def __init__(self, value: float | decimal.Decimal) -> None:
        self._value = value

    def __format__(self, specification: str) -> str:
        text = format(self._value, specification)
        return f" {text}" if text.startswith("-") else text  # after a minus, a second one would begin a comment


def _identifier_path(name: str) -> str:
    """A column's name as SQL. Parts that already have backticks keep them; the others get them."""
    parts = re.findall(f"{_QUOTED}|[^.]+", name)
    return ".".join(part if part == "*" or re.fullmatch(_QUOTED, part) else identifier(part) for part in parts)
