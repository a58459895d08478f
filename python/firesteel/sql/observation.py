"""Aggregates that are taken of a frame on the side."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from firesteel.errors import PySparkAssertionError, PySparkValueError
from firesteel.errors._arguments import expect

if TYPE_CHECKING:
    from firesteel.sql import Column, DataFrame


class Observation:
    """Receives the aggregates that `DataFrame.observe` names.

    The observed rows are computed once and kept, as by `localCheckpoint`, so the figures are those of the very rows
    that the action saw.

    Examples:
        >>> seen = Observation()
        >>> spark.range(4).observe(seen, F.max("id").alias("last")).count()
        4
        >>> seen.get
        {'last': 3}
    """

    def __init__(self, name: str | None = None) -> None:
        if name is not None and not expect("name", name, str):
            raise PySparkValueError("The name of an observation cannot be empty.", "VALUE_NOT_NON_EMPTY_STR")
        self._figures: DataFrame | None = None

    def _watch(self, frame: DataFrame, aggregates: tuple[Column, ...]) -> DataFrame:
        if self._figures is not None:
            raise PySparkAssertionError("An Observation can watch only one frame.", "REUSE_OBSERVATION")
        kept = frame.localCheckpoint(eager=False)
        self._figures = kept.agg(*aggregates)
        return kept

    @property
    def get(self) -> dict[str, Any]:
        """Each aggregate by its name."""
        if self._figures is None:
            raise PySparkAssertionError("Pass this Observation to DataFrame.observe first.", "NO_OBSERVE_BEFORE_GET")
        return self._figures.collect()[0].asDict()
