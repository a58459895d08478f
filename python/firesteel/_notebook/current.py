"""A notebook's `spark` and `sc`.

They stand for whichever session runs, and start one at their first use. A later cell can thus still choose the
engine's memory or threads, and they go on working after `spark.stop()`.
"""

from __future__ import annotations

from typing import Any

from firesteel.context import SparkContext
from firesteel.sql import SparkSession


class _StandIn:
    def __init__(self) -> None:
        """Starts nothing."""

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__"):
            return object.__getattribute__(self, name)
        session = SparkSession.builder.getOrCreate()
        return getattr(session if isinstance(self, SparkSession) else session.sparkContext, name)


class CurrentSession(_StandIn, SparkSession):
    pass


class CurrentContext(_StandIn, SparkContext):
    pass
