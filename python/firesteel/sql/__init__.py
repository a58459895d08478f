"""Sessions, DataFrames and SQL."""

from firesteel.sql.catalog import Catalog
from firesteel.sql.column import Column
from firesteel.sql.context import HiveContext, SQLContext
from firesteel.sql.dataframe import DataFrame, DataFrameNaFunctions, DataFrameStatFunctions
from firesteel.sql.group import GroupedData
from firesteel.sql.merge import MergeIntoWriter
from firesteel.sql.observation import Observation
from firesteel.sql.pandas.group_ops import PandasCogroupedOps
from firesteel.sql.readwriter import DataFrameReader, DataFrameWriter, DataFrameWriterV2
from firesteel.sql.session import SparkSession
from firesteel.sql.types import Row
from firesteel.sql.udf import UDFRegistration
from firesteel.sql.udtf import UDTFRegistration
from firesteel.sql.utils import is_remote
from firesteel.sql.window import Window, WindowSpec

__all__ = [
    "Catalog",
    "Column",
    "DataFrame",
    "DataFrameNaFunctions",
    "DataFrameReader",
    "DataFrameStatFunctions",
    "DataFrameWriter",
    "DataFrameWriterV2",
    "GroupedData",
    "HiveContext",
    "MergeIntoWriter",
    "Observation",
    "PandasCogroupedOps",
    "Row",
    "SQLContext",
    "SparkSession",
    "UDFRegistration",
    "UDTFRegistration",
    "Window",
    "WindowSpec",
    "is_remote",
]
