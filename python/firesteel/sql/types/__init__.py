"""The types of columns, and `Row`."""

from firesteel.sql.types._atomic import (
    AtomicType,
    BinaryType,
    BooleanType,
    ByteType,
    CharType,
    DecimalType,
    DoubleType,
    FloatType,
    FractionalType,
    IntegerType,
    IntegralType,
    LongType,
    NullType,
    NumericType,
    ShortType,
    StringType,
    VarcharType,
    VariantType,
)
from firesteel.sql.types._base import DataType
from firesteel.sql.types._collections import ArrayType, MapType
from firesteel.sql.types._intervals import (
    AnsiIntervalType,
    CalendarIntervalType,
    DayTimeIntervalType,
    YearMonthIntervalType,
)
from firesteel.sql.types._row import Row
from firesteel.sql.types._struct import StructField, StructType
from firesteel.sql.types._temporal import DatetimeType, DateType, TimestampNTZType, TimestampType, TimeType
from firesteel.sql.types._variant import VariantVal

_parse_datatype_string = DataType.fromDDL  # private in PySpark, yet many scripts import it


__all__ = [
    "AnsiIntervalType",
    "ArrayType",
    "AtomicType",
    "BinaryType",
    "BooleanType",
    "ByteType",
    "CalendarIntervalType",
    "CharType",
    "DataType",
    "DateType",
    "DatetimeType",
    "DayTimeIntervalType",
    "DecimalType",
    "DoubleType",
    "FloatType",
    "FractionalType",
    "IntegerType",
    "IntegralType",
    "LongType",
    "MapType",
    "NullType",
    "NumericType",
    "Row",
    "ShortType",
    "StringType",
    "StructField",
    "StructType",
    "TimeType",
    "TimestampNTZType",
    "TimestampType",
    "VarcharType",
    "VariantType",
    "VariantVal",
    "YearMonthIntervalType",
]
