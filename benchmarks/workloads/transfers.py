"""Data on its way between the engine and the driver's Python."""

from typing import Any

from pyspark.sql import functions as F

from benchmarks.answers import Rows
from benchmarks.datasets import EVENTS
from benchmarks.engines import DUCKDB, PYSPARK, Engine
from benchmarks.workload import TimeTarget, Workload
from benchmarks.workloads import events

_MILLION = 1_000_000


def _summarize_frame(frame: Any) -> Rows:
    sums = [float(frame[column].sum()) for column in ("id", "user", "amount", "quantity")]
    return [(*sums, frame["region"].nunique(), frame["email"].max(), frame["time"].max().timestamp())]


def _summarize_rows(rows: list[Any]) -> Rows:
    _, user, amount, quantity, region, email, time = zip(*rows, strict=True)
    sums = sum(user), sum(filter(None, amount)), sum(quantity)
    return [(len(rows), *sums, min(region), max(email), max(time).timestamp())]


def _with_pandas_frame(engine: Engine) -> tuple[Any, Any]:
    import pandas

    return engine.session, pandas.read_parquet(EVENTS.path, filters=[("id", "<", _MILLION)])


def _from_pandas(prepared: tuple[Any, Any]) -> Any:
    spark, frame = prepared
    return spark.createDataFrame(frame).agg(F.count("*"), F.sum("quantity"), F.max("email")).collect()


WORKLOADS = [
    Workload(
        "transfer/toPandas",
        {"spark": lambda spark: events.on_spark(spark).toPandas(), "duckdb": lambda duck: events.on_duckdb(duck).df()},
        [EVENTS],
        answer=_summarize_frame,
    ),
    Workload("transfer/createDataFrame", {"spark": _from_pandas}, [EVENTS], prepare=_with_pandas_frame),
    Workload(
        "transfer/collect",
        {
            "spark": lambda spark: events.on_spark(spark).filter(F.col("id") < _MILLION).collect(),
            # Without a zone, as Spark gives them: DuckDB is several times slower with one.
            "duckdb": lambda duck: (
                events.on_duckdb(duck)
                .filter(f"id < {_MILLION}")
                .select("* REPLACE (make_timestamp(epoch_us(time)) AS time)")
                .fetchall()
            ),
        },
        [EVENTS],
        answer=_summarize_rows,
    ),
]
TARGETS = [
    TimeTarget("transfer/toPandas", 1, [DUCKDB]),
    TimeTarget("transfer/createDataFrame", 4, [PYSPARK]),
    TimeTarget("transfer/collect", 6, [PYSPARK]),
]
