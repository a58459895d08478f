"""Reading and writing files and tables."""

from firesteel.sql.readwriter._reader import DataFrameReader
from firesteel.sql.readwriter._table_writer import DataFrameWriterV2
from firesteel.sql.readwriter._writer import DataFrameWriter

__all__ = ["DataFrameReader", "DataFrameWriter", "DataFrameWriterV2"]

DataFrameReader.__module__ = DataFrameWriter.__module__ = DataFrameWriterV2.__module__ = __name__
