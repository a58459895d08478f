"""Fixed costs: of a process, of a query, of a DataFrame call."""

import subprocess
from pathlib import Path
from typing import Any

from pyspark.sql import functions as F

from benchmarks.engines import FIRESTEEL, PYSPARK, Engine
from benchmarks.workload import TimeTarget, Workload


def _script_command(engine: Engine) -> list[str]:
    settings = [f"{name}={value}" for name, value in engine.settings.items()]
    return [*engine.command, str(Path(__file__).with_name("first_query.py")), *settings]


def _run_script(command: list[str]) -> list[tuple[str]]:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [(line,) for line in output.splitlines()]


def _tiny_queries_on_spark(spark: Any) -> list[Any]:
    frames = (spark.range(1000).groupBy((F.col("id") % keys).alias("key")).count() for keys in range(1, 51))
    return [row for frame in frames for row in frame.collect()]


def _tiny_queries_on_duckdb(duck: Any) -> list[Any]:
    texts = (f"SELECT range % {keys}, count(*) FROM range(1000) GROUP BY 1" for keys in range(1, 51))
    return [row for text in texts for row in duck.sql(text).fetchall()]


def _chained_columns(spark: Any) -> list[Any]:
    frame = spark.range(10)
    for number in range(300):
        frame = frame.withColumn(f"c{number}", F.col("id") + number)
    return frame.collect()


WORKLOADS = [
    Workload("start/first-query", {"spark": _run_script}, engines=[FIRESTEEL, PYSPARK], prepare=_script_command),
    Workload("small/50-queries", {"spark": _tiny_queries_on_spark, "duckdb": _tiny_queries_on_duckdb}),
    Workload("small/300-columns", {"spark": _chained_columns}),
]
TARGETS = [
    TimeTarget("start/first-query", 15, [PYSPARK]),
    TimeTarget("small/50-queries", 40, [PYSPARK]),
    TimeTarget("small/300-columns", 50, [PYSPARK]),
]
