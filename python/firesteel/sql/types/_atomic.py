"""Numbers, text, bytes and truth values."""

from __future__ import annotations

from typing import ClassVar

from firesteel.sql.types._base import DataType


class NullType(DataType):
    """The type of a bare `None`, which converts to every other type."""

    @classmethod
    def typeName(cls) -> str:
        return "void"


class AtomicType(DataType):
    """A type whose values have no parts."""


class BooleanType(AtomicType):
    """`bool`."""


class BinaryType(AtomicType):
    """`bytes`."""


class VariantType(AtomicType):
    """A value that carries its own type, as one in a JSON document does."""


class StringType(AtomicType):
    """`str`. The engine has only the default collation, which compares bytes."""

    def __init__(self, collation: str = "UTF8_BINARY") -> None:
        self.collation = collation

    def __repr__(self) -> str:
        return "StringType()" if self.collation == "UTF8_BINARY" else f"StringType({self.collation!r})"

    def simpleString(self) -> str:
        return "string" if self.collation == "UTF8_BINARY" else f"string collate {self.collation}"


class _BoundedString(AtomicType):
    def __init__(self, length: int) -> None:
        self.length = length

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.length})"

    def simpleString(self) -> str:
        return f"{self.typeName()}({self.length})"


class CharType(_BoundedString):
    """A table's string column, padded to `length` characters."""


class VarcharType(_BoundedString):
    """A table's string column of at most `length` characters."""


class NumericType(AtomicType):
    """Any number."""


class IntegralType(NumericType):
    """A signed whole number, given to Python as `int`."""

    _bits: ClassVar[int]
    _sql_name: ClassVar[str]

    def simpleString(self) -> str:
        return self._sql_name

    def jsonValue(self) -> str:
        return self.typeName()


class ByteType(IntegralType):
    """A whole number of 8 bits."""

    _bits, _sql_name = 8, "tinyint"


class ShortType(IntegralType):
    """A whole number of 16 bits."""

    _bits, _sql_name = 16, "smallint"


class IntegerType(IntegralType):
    """A whole number of 32 bits."""

    _bits, _sql_name = 32, "int"


class LongType(IntegralType):
    """A whole number of 64 bits."""

    _bits, _sql_name = 64, "bigint"


class FractionalType(NumericType):
    """A number that may have a fraction."""


class FloatType(FractionalType):
    """A floating-point number of 32 bits."""


class DoubleType(FractionalType):
    """A floating-point number of 64 bits, as Python's `float` is."""


class DecimalType(FractionalType):
    """`decimal.Decimal` with up to `precision` digits (38 at most), `scale` of them after the point.

    Examples:
        >>> spark.range(1).select(F.lit(2.5).cast(DecimalType(4, 2))).first()[0]
        Decimal('2.50')
    """

    def __init__(self, precision: int = 10, scale: int = 0) -> None:
        self.precision = precision
        self.scale = scale

    def __repr__(self) -> str:
        return f"DecimalType({self.precision},{self.scale})"

    def simpleString(self) -> str:
        return f"decimal({self.precision},{self.scale})"
