"""What every type can do."""

from __future__ import annotations

import json
import pickle
from collections.abc import Iterator
from typing import Any, Self


class DataType:
    """The type of a column. Types are equal when their parameters are.

    Examples:
        >>> ArrayType(LongType()) == spark.range(1).select(F.array("id", F.lit(None))).schema[0].dataType
        True
    """

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.simpleString())

    @classmethod
    def typeName(cls) -> str:
        """The name of this kind of type, without parameters.

        Examples:
            >>> DecimalType(9, 2).typeName()
            'decimal'
        """
        return cls.__name__.removesuffix("Type").lower()

    def simpleString(self) -> str:
        """The type as SQL spells it.

        Examples:
            >>> ArrayType(LongType()).simpleString()
            'array<bigint>'
        """
        return self.typeName()

    def jsonValue(self) -> Any:
        """The type as strings, lists and dictionaries.

        Examples:
            >>> ArrayType(LongType()).jsonValue()
            {'type': 'array', 'elementType': 'long', 'containsNull': True}
        """
        return self.simpleString()

    def json(self) -> str:
        """The type as JSON text, in the form that Spark stores.

        Examples:
            >>> ArrayType(LongType()).json()
            '{"containsNull":true,"elementType":"long","type":"array"}'
        """
        return json.dumps(self.jsonValue(), separators=(",", ":"), sort_keys=True)

    @classmethod
    def fromDDL(cls, ddl: str) -> DataType:
        """Read a type, or a list of columns, as SQL spells it. The engine parses it, so a session must be running.

        Examples:
            >>> DataType.fromDDL("array<int>")
            ArrayType(IntegerType(), True)
            >>> DataType.fromDDL("pier string not null")
            StructType([StructField('pier', StringType(), False)])
        """
        from firesteel.sql.session import SparkSession

        parsed: DataType = SparkSession.active()._jsession.parseType(ddl)
        return parsed

    def needConversion(self) -> bool:
        """Whether the engine holds a value of this type in another form than Python does.

        Examples:
            >>> LongType().needConversion(), DateType().needConversion()
            (False, True)
        """
        return False

    def toInternal(self, obj: Any) -> Any:
        """A Python value in the engine's form.

        Examples:
            >>> DateType().toInternal(datetime.date(1970, 1, 11))
            10
        """
        return obj

    def fromInternal(self, obj: Any) -> Any:
        """The reverse of `toInternal`.

        Examples:
            >>> DateType().fromInternal(10)
            datetime.date(1970, 1, 11)
        """
        return obj

    def toNullable(self) -> DataType:
        """The same type, with nulls allowed at every depth.

        Examples:
            >>> ArrayType(LongType(), False).toNullable()
            ArrayType(LongType(), True)
        """
        return self

    def _copy(self) -> Self:
        """A deep copy, several times quicker than `copy.deepcopy` makes one."""
        copy: Self = pickle.loads(pickle.dumps(self))
        return copy

    def _label(self) -> str:
        """The type's name in a schema tree."""
        return str(self.jsonValue())

    def _parts(self) -> Iterator[tuple[str, DataType, str]]:
        """The name, the type and a remark on nulls for each type nested directly in this one."""
        return iter(())

    def _ddl(self) -> str:
        """The type as `toDDL` spells it."""
        return self.simpleString().upper()
