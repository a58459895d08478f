"""Workloads that are one SQL text for every engine."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from benchmarks.datasets import Dataset
from benchmarks.engines import Engine


@cache
def _with_views(dataset: Dataset, engine: Engine) -> Any:
    for file in sorted(dataset.path.glob("*.parquet")):
        if engine.api == "duckdb":
            engine.session.read_parquet(str(file)).create_view(file.stem)
        else:
            engine.session.read.parquet(str(file)).createOrReplaceTempView(file.stem)
    return engine.session


def views_of(dataset: Dataset) -> Callable[[Engine], Any]:
    """A `Workload.prepare` that gives the session, with a view over each of the files."""
    return partial(_with_views, dataset)


def programs(text: Callable[[], str]) -> dict[str, Callable[[Any], Any]]:
    return {
        "spark": lambda spark: spark.sql(text()).collect(),
        "duckdb": lambda duck: duck.sql(text().replace("`", '"')).fetchall(),
    }
