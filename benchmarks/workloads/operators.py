"""One heavy operator at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark.sql import functions as F

from benchmarks.answers import Rows
from benchmarks.datasets import EVENTS, JOIN_KEYS
from benchmarks.engines import DUCKDB, FIRESTEEL, Engine
from benchmarks.workload import TimeTarget, Workload
from benchmarks.workloads import events, sql


def _over_events(name: str, text: str) -> Workload:
    programs = {
        "spark": lambda spark: spark.sql(text, events=events.on_spark(spark)).collect(),
        "duckdb": lambda duck: events.on_duckdb(duck).query("events", text.format(events="events")).fetchall(),
    }
    return Workload(f"operator/{name}", programs, [EVENTS])


def sort_and_write(on_spark: Callable[[Any], Any], on_duckdb: Callable[[Any], Any], key: str) -> dict[str, Any]:
    """A workload's `programs` and `answer`: the number of rows written, and of those out of order."""
    output = Path("sorted").absolute()

    def write_with_duckdb(duck: Any) -> None:
        output.mkdir(exist_ok=True)
        on_duckdb(duck).order(key).write_parquet(str(output / "all.parquet"))

    def count_disorder(_: None) -> Rows:
        import numpy as np
        import pyarrow.parquet as pq

        # A batch at a time, since the process's peak memory is measured.
        rows, falls, last = 0, 0, []
        for file in sorted(output.glob("*.parquet")):
            for batch in pq.ParquetFile(file).iter_batches(columns=[key]):
                keys = np.concatenate([*last, batch[key].to_numpy()])
                rows, falls, last = rows + len(batch), falls + int((keys[1:] < keys[:-1]).sum()), [keys[-1:]]
        return [(rows, falls)]

    return {
        "programs": {
            "spark": lambda spark: on_spark(spark).orderBy(key).write.mode("overwrite").parquet(str(output)),
            "duckdb": write_with_duckdb,
        },
        "answer": count_disorder,
    }


def _without_broadcasts(engine: Engine) -> Any:
    if engine.api == "spark":
        engine.session.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
    return sql.views_of(JOIN_KEYS)(engine)


def _join(facts: str) -> Workload:
    text = f"SELECT count(*), sum(f.value * d.value) FROM {facts} f JOIN dimension d ON f.key = d.key"
    return Workload(f"join/{facts}", sql.programs(lambda: text), [JOIN_KEYS], prepare=_without_broadcasts)


def _totals(frame: Any) -> Any:
    return frame.groupBy("region").agg(F.sum("amount"), F.sum("quantity"), F.max("email"), F.max("user")).collect()


def _cached(engine: Engine) -> Any:
    frame = events.on_spark(engine.session).cache()
    frame.count()
    return frame


WORKLOADS = [
    _over_events(
        "row_number",
        "SELECT sum(place * quantity) FROM (SELECT quantity, "
        "row_number() OVER (PARTITION BY e.user ORDER BY time, id) AS place FROM {events} e) ranked",
    ),
    _over_events(
        "group-by-email",
        "SELECT count(*), max(total) FROM (SELECT email, sum(quantity) AS total FROM {events} GROUP BY email) totals",
    ),
    _over_events("regexp_extract", "SELECT sum(length(regexp_extract(email, '@([A-Za-z]+)[.]', 1))) FROM {events}"),
    Workload("operator/sort-and-write", needs=[EVENTS], **sort_and_write(events.on_spark, events.on_duckdb, "time")),
    _join("even"),
    _join("skewed"),
    # In groups of their own, or the first would find the second's cache.
    Workload("scan/parquet", {"spark": lambda spark: _totals(events.on_spark(spark))}, [EVENTS]),
    Workload("cache/scan", {"spark": _totals}, [EVENTS], prepare=_cached),
]
TARGETS = [
    *(TimeTarget(workload.name, 1, [DUCKDB]) for workload in WORKLOADS if workload.group == "operator"),
    TimeTarget("join/skewed", 1 / 1.3, [FIRESTEEL], baseline_pattern="join/even"),
    TimeTarget("cache/scan", 2, [FIRESTEEL], baseline_pattern="scan/parquet"),
]
