"""Reading and writing files and tables."""

from firesteel.sql.readwriter._reader import DataFrameReader
from firesteel.sql.readwriter._writer import DataFrameWriter

__all__ = ["DataFrameReader", "DataFrameWriter"]

DataFrameReader.__module__ = DataFrameWriter.__module__ = __name__
