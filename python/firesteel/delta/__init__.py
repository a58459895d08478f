"""Delta Lake's Python API. Under `python -m firesteel`, `import delta` gives this."""

from typing import TypeVar

from firesteel.delta.tables import DeltaMergeBuilder, DeltaOptimizeBuilder, DeltaTable

__all__ = ["DeltaMergeBuilder", "DeltaOptimizeBuilder", "DeltaTable", "configure_spark_with_delta_pip"]

T = TypeVar("T")


def configure_spark_with_delta_pip(spark_session_builder: T) -> T:
    """The builder as it is, since Delta tables need no jars here."""
    return spark_session_builder
