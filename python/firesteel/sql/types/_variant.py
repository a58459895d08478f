"""A value of the type `variant`, in the binary encoding that Parquet specifies."""

from __future__ import annotations

import base64
import datetime
import decimal
import json
import struct
import uuid
from dataclasses import dataclass
from typing import Any

_EPOCH = datetime.datetime(1970, 1, 1)
_CONSTANTS = {0: None, 1: True, 2: False}
_PACKED = {3: "<b", 4: "<h", 5: "<i", 6: "<q", 7: "<d", 11: "<i", 12: "<q", 13: "<q", 14: "<f"}
_DECIMAL_BYTES = {8: 4, 9: 8, 10: 16}


@dataclass(frozen=True, repr=False)
class VariantVal:
    """What a column of variants holds in Python.

    Examples:
        >>> VariantVal.parseJson('{"depth": [4, 5.5]}').toJson()
        '{"depth":[4,5.5]}'
    """

    value: bytes
    metadata: bytes

    def __str__(self) -> str:
        return self.toJson()

    def __repr__(self) -> str:
        return f"VariantVal({self.value!r}, {self.metadata!r})"

    @classmethod
    def parseJson(cls, json_str: str) -> VariantVal:
        """The variant of JSON text. It is made by the active session."""
        from firesteel.sql.udf import active_session

        [(variant,)] = active_session().sql("SELECT parse_json(?)", [json_str]).collect()
        return cls(variant.value, variant.metadata)

    def toPython(self) -> Any:
        """The value as dictionaries, lists and Python's own scalars."""
        width = (self.metadata[0] >> 6) + 1
        [count] = _numbers(self.metadata, 1, width, 1)
        offsets, text = _numbers(self.metadata, 1 + width, width, count + 1), self.metadata[1 + width * (count + 2) :]
        return _read(memoryview(self.value), [text[offsets[at] : offsets[at + 1]].decode() for at in range(count)])

    def toJson(self, zone_id: str = "UTC") -> str:
        """The value as JSON, with instants as the clocks of `zone_id` show them."""
        return _spelled(self.toPython(), zone_id)


def _numbers(data: bytes | memoryview, start: int, width: int, count: int) -> list[int]:
    return [int.from_bytes(data[at : at + width], "little") for at in range(start, start + width * count, width)]


def _read(data: memoryview, keys: list[str]) -> Any:
    basic, header = data[0] & 3, data[0] >> 2
    if basic == 0:
        return _scalar(header, data[1:])
    if basic == 1:
        return str(data[1 : 1 + header], "utf-8")
    is_object = basic == 2
    count_width = 4 if header & (16 if is_object else 4) else 1
    key_width, offset_width = ((header >> 2 & 3) + 1) * is_object, (header & 3) + 1
    [count] = _numbers(data, 1, count_width, 1)
    offsets = 1 + count_width + count * key_width
    values = [
        _read(data[offsets + (count + 1) * offset_width + at :], keys)
        for at in _numbers(data, offsets, offset_width, count)
    ]
    return (
        {keys[key]: value for key, value in zip(_numbers(data, 1 + count_width, key_width, count), values, strict=True)}
        if is_object
        else values
    )


def _scalar(kind: int, data: memoryview) -> Any:
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if kind in _DECIMAL_BYTES:
        return decimal.Decimal(
            f"{int.from_bytes(data[1 : 1 + _DECIMAL_BYTES[kind]], 'little', signed=True)}E-{data[0]}"
        )
    if kind in (15, 16):
        content = bytes(data[4 : 4 + _numbers(data, 0, 4, 1)[0]])
        return content if kind == 15 else content.decode()
    if kind == 20:
        return uuid.UUID(bytes=bytes(data[:16]))
    [number] = struct.unpack_from(_PACKED[kind], data)
    if kind == 11:
        return _EPOCH.date() + datetime.timedelta(number)
    if kind in (12, 13):
        return (_EPOCH + datetime.timedelta(microseconds=number)).replace(tzinfo=datetime.UTC if kind == 12 else None)
    return number


def _spelled(value: Any, zone: str) -> str:
    match value:
        case dict():
            return "{" + ",".join(f"{_spelled(key, zone)}:{_spelled(item, zone)}" for key, item in value.items()) + "}"
        case list():
            return "[" + ",".join(_spelled(item, zone) for item in value) + "]"
        case decimal.Decimal():
            return format(value, "f")
        case bytes():
            value = base64.b64encode(value).decode()
        case datetime.datetime() if value.tzinfo:
            import zoneinfo

            value = value.astimezone(zoneinfo.ZoneInfo(zone))
    return json.dumps(value, default=str, ensure_ascii=False)
