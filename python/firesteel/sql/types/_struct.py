"""Structs, which are also the schemas of frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, overload

from firesteel._sql_text import identifier_if_needed, string_literal
from firesteel.errors import PySparkIndexError, PySparkKeyError, PySparkValueError
from firesteel.errors._arguments import expect
from firesteel.sql.types._base import DataType
from firesteel.sql.types._row import Row, named_row


class StructField(DataType):
    """One field of a struct. `metadata` is any JSON that should travel with the column.

    Examples:
        >>> StructField("depth", DoubleType(), metadata={"unit": "m"}).metadata
        {'unit': 'm'}
    """

    def __init__(
        self, name: str, dataType: DataType, nullable: bool = True, metadata: dict[str, Any] | None = None
    ) -> None:
        self.name = expect("name", name, str)
        self.dataType = expect("dataType", dataType, DataType)
        self.nullable = nullable
        self.metadata = metadata or {}

    def __repr__(self) -> str:
        return f"StructField({self.name!r}, {self.dataType!r}, {self.nullable})"

    def simpleString(self) -> str:
        return f"{self.name}:{self.dataType.simpleString()}"

    def jsonValue(self) -> dict[str, Any]:
        data_type = self.dataType.jsonValue()
        return {"name": self.name, "type": data_type, "nullable": self.nullable, "metadata": self.metadata}

    @classmethod
    def fromJson(cls, json: Mapping[str, Any]) -> StructField:
        """The reverse of `jsonValue`.

        Examples:
            >>> StructField.fromJson({"name": "day", "type": "date"})
            StructField('day', DateType(), True)
        """
        from firesteel.sql.types._json import from_json_value

        return cls(json["name"], from_json_value(json["type"]), json.get("nullable", True), json.get("metadata"))

    def needConversion(self) -> bool:
        return self.dataType.needConversion()

    def toInternal(self, obj: Any) -> Any:
        return self.dataType.toInternal(obj)

    def fromInternal(self, obj: Any) -> Any:
        return self.dataType.fromInternal(obj)

    def _declaration(self, separator: str) -> str:
        text = f"{identifier_if_needed(self.name)}{separator}{self.dataType._ddl()}"
        if not self.nullable:
            text += " NOT NULL"
        if "comment" in self.metadata:
            text += f" COMMENT {string_literal(self.metadata['comment'])}"
        return text


class StructType(DataType):
    """Named fields in order. It can be iterated, and indexed by name, position or slice.

    Examples:
        >>> schema = StructType([StructField("pier", StringType()), StructField("depth", DoubleType())])
        >>> len(schema), schema["depth"].dataType, schema[:1].names
        (2, DoubleType(), ['pier'])
    """

    def __init__(self, fields: Iterable[StructField] | None = None) -> None:
        self.fields = [expect("fields", field, StructField) for field in fields or ()]

    @property
    def names(self) -> list[str]:
        """The fields' names, in order.

        Examples:
            >>> spark.range(1).schema.names
            ['id']
        """
        return [field.name for field in self.fields]

    def fieldNames(self) -> list[str]:
        """The same as `names`.

        Examples:
            >>> spark.range(1).schema.fieldNames()
            ['id']
        """
        return self.names

    def add(
        self,
        field: str | StructField,
        data_type: str | DataType | None = None,
        nullable: bool = True,
        metadata: dict[str, Any] | None = None,
    ) -> StructType:
        """Append a field, given whole or in parts, to this very struct, and return the struct.

        Examples:
            >>> StructType().add("pier", "string").add("depth", DoubleType(), False).simpleString()
            'struct<pier:string,depth:double>'
        """
        from firesteel.sql.types._json import from_json_value

        if not isinstance(field, StructField):
            if data_type is None:
                raise PySparkValueError(
                    f"Field {field!r} needs a `data_type`.",
                    "ARGUMENT_REQUIRED",
                    {"arg_name": "data_type", "condition": "a name is given"},
                )
            data_type = from_json_value(data_type) if isinstance(data_type, str) else data_type
            field = StructField(field, data_type, nullable, metadata)
        self.fields.append(field)
        return self

    def __iter__(self) -> Iterator[StructField]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    @overload
    def __getitem__(self, key: str | int) -> StructField: ...
    @overload
    def __getitem__(self, key: slice) -> StructType: ...
    def __getitem__(self, key: str | int | slice) -> StructField | StructType:
        if isinstance(key, slice):
            return StructType(self.fields[key])
        if isinstance(key, str):
            for field in self.fields:
                if field.name == key:
                    return field
            raise PySparkKeyError(f"No field is called {key!r} among {self.names}.", "KEY_NOT_EXISTS", {"key": key})
        if not -len(self) <= expect("key", key, int, slice, str) < len(self):
            raise PySparkIndexError(
                f"There is no field {key} among {len(self)}.",
                "INDEX_OUT_OF_RANGE",
                {"arg_name": "StructType", "index": str(key)},
            )
        return self.fields[key]

    def __repr__(self) -> str:
        return f"StructType({self.fields!r})"

    def simpleString(self) -> str:
        return f"struct<{','.join(field.simpleString() for field in self)}>"

    def jsonValue(self) -> dict[str, Any]:
        return {"type": "struct", "fields": [field.jsonValue() for field in self]}

    @classmethod
    def fromJson(cls, json: Mapping[str, Any]) -> StructType:
        """The reverse of `jsonValue`.

        Examples:
            >>> schema = spark.range(1).schema
            >>> StructType.fromJson(schema.jsonValue()) == schema
            True
        """
        return cls(map(StructField.fromJson, json["fields"]))

    def toDDL(self) -> str:
        """The fields as `CREATE TABLE` lists them, which `fromDDL` reads back.

        Examples:
            >>> StructType().add("low tide", "double").add("pier", "string", False).toDDL()
            '`low tide` DOUBLE,pier STRING NOT NULL'
        """
        return ",".join(field._declaration(" ") for field in self)

    def treeString(self, maxDepth: int = 2**31 - 1) -> str:
        """The tree that `printSchema` prints, down to `maxDepth` levels (all of them if it is not positive).

        Examples:
            >>> spark.range(1).schema.treeString().splitlines()
            ['root', ' |-- id: long (nullable = false)']
        """

        def lines(parent: DataType, depth: int) -> Iterator[str]:
            for name, data_type, remark in parent._parts():
                yield f" |{'    |' * (depth - 1)}-- {name}: {data_type._label()}{remark}\n"
                if depth != maxDepth:
                    yield from lines(data_type, depth + 1)

        return "root\n" + "".join(lines(self, 1))

    def needConversion(self) -> bool:
        return True

    def toInternal(self, obj: Any) -> tuple[Any, ...] | None:
        if obj is None:
            return None
        return tuple(field.toInternal(value) for field, value in zip(self, self._values_of(obj), strict=True))

    def fromInternal(self, obj: Iterable[Any] | None) -> Row | None:
        if obj is None:
            return None
        return named_row(self.names, [field.fromInternal(value) for field, value in zip(self, obj, strict=True)])

    def toNullable(self) -> StructType:
        return StructType(StructField(field.name, field.dataType.toNullable(), True, field.metadata) for field in self)

    def _values_of(self, record: Any) -> tuple[Any, ...] | list[Any]:
        """A record's value for each field: by position from a sequence, by name from a dictionary or an object."""
        if isinstance(record, (tuple, list)):
            if len(record) != len(self):
                raise PySparkValueError(
                    f"{record!r} has {len(record)} values, but {self.simpleString()} has {len(self)} fields.",
                    "FIELD_STRUCT_LENGTH_MISMATCH",
                    {"object_length": str(len(record)), "field_length": str(len(self))},
                )
            return record
        by_name = record if isinstance(record, dict) else getattr(record, "__dict__", None)
        if by_name is None:
            raise PySparkValueError(
                f"{record!r} is not a record, so it cannot fill {self.simpleString()}.",
                "UNEXPECTED_TUPLE_WITH_STRUCT",
                {"tuple": str(record)},
            )
        return [by_name.get(field.name) for field in self]

    def _label(self) -> str:
        return "struct"

    def _parts(self) -> Iterator[tuple[str, DataType, str]]:
        for field in self:
            yield field.name, field.dataType, f" (nullable = {str(field.nullable).lower()})"

    def _ddl(self) -> str:
        return f"STRUCT<{', '.join(field._declaration(': ') for field in self)}>"
