"""Where Python functions spend their time."""

from __future__ import annotations

import os
import pstats
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

from firesteel import _effects
from firesteel.errors._arguments import not_allowed

if TYPE_CHECKING:
    import cProfile

    from firesteel.context import SparkContext


class Profile:
    """`spark.profile`: the functions that ran while "spark.sql.pyspark.udf.profiler" was "perf"."""

    def __init__(self, context: SparkContext) -> None:
        self._context = context

    def show(self, id: int | None = None, *, type: str | None = None) -> None:
        """Print each function's calls, the dearest first."""
        for (number, name), statistics in self._collected(id, type).items():
            print(f"{'=' * 60}\nProfile of UDF<id={number}> {name}\n{'=' * 60}")
            statistics.sort_stats("time", "cumulative").print_stats()

    def dump(self, path: str, id: int | None = None, *, type: str | None = None) -> None:
        """Write a file for each function into the folder `path`, for `pstats` to read."""
        os.makedirs(path, exist_ok=True)
        for (number, _), statistics in self._collected(id, type).items():
            statistics.dump_stats(os.path.join(path, f"udf_{number}_perf.pstats"))

    def clear(self, id: int | None = None, *, type: str | None = None) -> None:
        """Forget what was recorded."""
        dropped = self._collected(id, type)
        self._context._profiles = [each for each in self._context._profiles if each[:2] not in dropped]

    def _collected(self, wanted: int | None, kind: str | None) -> dict[tuple[int, str], pstats.Stats]:
        if kind not in (None, "perf"):
            raise not_allowed("type", kind, ["perf"])
        _effects.apply(self._context)
        collected: dict[tuple[int, str], pstats.Stats] = {}
        for number, name, entries in self._context._profiles:
            if entries and wanted in (None, number):
                recorded = SimpleNamespace(stats=dict(entries), create_stats=lambda: None)
                collected.setdefault((number, name), pstats.Stats()).add(cast("cProfile.Profile", recorded))
        return collected
