"""Assertions for the tests of programs that use DataFrames."""

from firesteel.testing.utils import assertDataFrameEqual, assertSchemaEqual

__all__ = ["assertDataFrameEqual", "assertSchemaEqual"]
