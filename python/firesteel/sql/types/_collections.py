"""Arrays and maps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from firesteel.errors._arguments import expect
from firesteel.sql.types._base import DataType


class ArrayType(DataType):
    """A `list` whose elements have one type.

    Examples:
        >>> spark.createDataFrame([[4, 2]], ArrayType(ShortType())).dtypes
        [('value', 'array<smallint>')]
    """

    def __init__(self, elementType: DataType, containsNull: bool = True) -> None:
        self.elementType = expect("elementType", elementType, DataType)
        self.containsNull = containsNull

    def __repr__(self) -> str:
        return f"ArrayType({self.elementType!r}, {self.containsNull})"

    def simpleString(self) -> str:
        return f"array<{self.elementType.simpleString()}>"

    def jsonValue(self) -> dict[str, Any]:
        return {"type": "array", "elementType": self.elementType.jsonValue(), "containsNull": self.containsNull}

    @classmethod
    def fromJson(cls, json: Mapping[str, Any]) -> ArrayType:
        """The reverse of `jsonValue`.

        Examples:
            >>> ArrayType.fromJson({"elementType": "date", "containsNull": False})
            ArrayType(DateType(), False)
        """
        from firesteel.sql.types._json import from_json_value

        return cls(from_json_value(json["elementType"]), json["containsNull"])

    def needConversion(self) -> bool:
        return self.elementType.needConversion()

    def toInternal(self, obj: Iterable[Any] | None) -> list[Any] | None:
        return None if obj is None else list(map(self.elementType.toInternal, obj))

    def fromInternal(self, obj: Iterable[Any] | None) -> list[Any] | None:
        return None if obj is None else list(map(self.elementType.fromInternal, obj))

    def toNullable(self) -> ArrayType:
        return ArrayType(self.elementType.toNullable())

    def _label(self) -> str:
        return "array"

    def _parts(self) -> Iterator[tuple[str, DataType, str]]:
        yield "element", self.elementType, f" (containsNull = {str(self.containsNull).lower()})"

    def _ddl(self) -> str:
        return f"ARRAY<{self.elementType._ddl()}>"


class MapType(DataType):
    """A `dict` with one type of key, never null, and one type of value.

    Examples:
        >>> spark.createDataFrame([{"oak": 3}], MapType(StringType(), ByteType())).dtypes
        [('value', 'map<string,tinyint>')]
    """

    def __init__(self, keyType: DataType, valueType: DataType, valueContainsNull: bool = True) -> None:
        self.keyType = expect("keyType", keyType, DataType)
        self.valueType = expect("valueType", valueType, DataType)
        self.valueContainsNull = valueContainsNull

    def __repr__(self) -> str:
        return f"MapType({self.keyType!r}, {self.valueType!r}, {self.valueContainsNull})"

    def simpleString(self) -> str:
        return f"map<{self.keyType.simpleString()},{self.valueType.simpleString()}>"

    def jsonValue(self) -> dict[str, Any]:
        return {
            "type": "map",
            "keyType": self.keyType.jsonValue(),
            "valueType": self.valueType.jsonValue(),
            "valueContainsNull": self.valueContainsNull,
        }

    @classmethod
    def fromJson(cls, json: Mapping[str, Any]) -> MapType:
        """The reverse of `jsonValue`.

        Examples:
            >>> MapType.fromJson({"keyType": "string", "valueType": "date", "valueContainsNull": True})
            MapType(StringType(), DateType(), True)
        """
        from firesteel.sql.types._json import from_json_value

        return cls(from_json_value(json["keyType"]), from_json_value(json["valueType"]), json["valueContainsNull"])

    def needConversion(self) -> bool:
        return self.keyType.needConversion() or self.valueType.needConversion()

    def toInternal(self, obj: Mapping[Any, Any] | None) -> dict[Any, Any] | None:
        if obj is None:
            return None
        return {self.keyType.toInternal(key): self.valueType.toInternal(value) for key, value in obj.items()}

    def fromInternal(self, obj: Mapping[Any, Any] | None) -> dict[Any, Any] | None:
        if obj is None:
            return None
        return {self.keyType.fromInternal(key): self.valueType.fromInternal(value) for key, value in obj.items()}

    def toNullable(self) -> MapType:
        return MapType(self.keyType.toNullable(), self.valueType.toNullable())

    def _label(self) -> str:
        return "map"

    def _parts(self) -> Iterator[tuple[str, DataType, str]]:
        yield "key", self.keyType, ""
        yield "value", self.valueType, f" (valueContainsNull = {str(self.valueContainsNull).lower()})"

    def _ddl(self) -> str:
        return f"MAP<{self.keyType._ddl()}, {self.valueType._ddl()}>"
