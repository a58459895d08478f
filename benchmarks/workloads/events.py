"""Opens the five million events in each API."""

from typing import Any

from benchmarks.datasets import EVENTS

_FILES = str(EVENTS.path / "*.parquet")


def on_spark(spark: Any) -> Any:
    return spark.read.parquet(str(EVENTS.path))


def on_duckdb(duck: Any) -> Any:
    return duck.read_parquet(_FILES)


def on_polars(polars: Any) -> Any:
    return polars.scan_parquet(_FILES)
