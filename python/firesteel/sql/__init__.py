"""Sessions, DataFrames and SQL."""

from firesteel.sql.column import Column
from firesteel.sql.context import HiveContext, SQLContext
from firesteel.sql.dataframe import DataFrame, DataFrameNaFunctions, DataFrameStatFunctions
from firesteel.sql.group import GroupedData
from firesteel.sql.readwriter import DataFrameReader, DataFrameWriter
from firesteel.sql.session import SparkSession
from firesteel.sql.types import Row
from firesteel.sql.utils import is_remote
from firesteel.sql.window import Window, WindowSpec

__all__ = [
    "Column",
    "DataFrame",
    "DataFrameNaFunctions",
    "DataFrameReader",
    "DataFrameStatFunctions",
    "DataFrameWriter",
    "GroupedData",
    "HiveContext",
    "Row",
    "SQLContext",
    "SparkSession",
    "Window",
    "WindowSpec",
    "is_remote",
]
