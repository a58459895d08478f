"""Text files with inferred schemas, many small files, Delta, and an RDD."""

import operator
from pathlib import Path
from typing import Any

from benchmarks.datasets import EVENTS, Dataset
from benchmarks.engines import DUCKDB, FIRESTEEL, PYSPARK
from benchmarks.workload import TimeTarget, Workload
from benchmarks.workloads import events

_TOTALS = "region, count(*), sum(amount), sum(quantity), max(email), max(id)"


def _write(folder: Path) -> None:
    import duckdb
    import pyarrow.parquet as pq
    from deltalake import write_deltalake

    duck = duckdb.connect()
    first = (
        events.on_duckdb(duck).filter("id < 2000000").select("* REPLACE (time::TIMESTAMP AS time)").create_view("first")
    )
    duck.execute(f"COPY first TO '{folder}/events.csv'; COPY first TO '{folder}/events.json'")
    lines = first.select("replace(replace(email, '@', ' '), '.', ' ') || ' ' || region").limit(1_000_000).fetchall()
    (folder / "words.txt").write_text("".join(f"{line}\n" for (line,) in lines))
    (folder / "small").mkdir()
    table = pq.read_table(EVENTS.path)
    for number in range(10_000):
        pq.write_table(table.slice(100 * number, 100), folder / "small" / f"{number}.parquet")
    write_deltalake(folder / "delta", table)
    (folder / "plain").mkdir()
    for file in (folder / "delta").glob("*.parquet"):
        (folder / "plain" / file.name).hardlink_to(file)


FILES = Dataset("files", _write)


def _totals(name: str, file: str, source: str, on_duckdb: str | None, **options: Any) -> Workload:
    def on_spark(spark: Any) -> Any:
        frame = spark.read.load(str(FILES.path / file), source, **options)
        return spark.sql(f"SELECT {_TOTALS} FROM {{frame}} GROUP BY region", frame=frame).collect()

    text = f"SELECT {_TOTALS} FROM '{FILES.path / (on_duckdb or file)}' GROUP BY region"
    programs = {"spark": on_spark, "duckdb": lambda duck: duck.sql(text).fetchall()}
    # PySpark would need Delta's jars.
    engines = {"engines": [FIRESTEEL, DUCKDB]} if source == "delta" else {}
    return Workload(f"files/{name}", programs, [EVENTS, FILES], **engines)


def _count_words(spark: Any) -> Any:
    words = spark.sparkContext.textFile(str(FILES.path / "words.txt")).flatMap(str.split)
    return words.map(lambda word: (word, 1)).reduceByKey(operator.add).top(10, lambda pair: pair[::-1])


WORKLOADS = [
    _totals("csv", "events.csv", "csv", None, header=True, inferSchema=True),
    _totals("json", "events.json", "json", None),
    _totals("small", "small", "parquet", "small/*.parquet"),
    _totals("plain", "plain", "parquet", "plain/*.parquet"),
    _totals("delta", "delta", "delta", "plain/*.parquet"),
    Workload("rdd/word-count", {"spark": _count_words}, [EVENTS, FILES], [FIRESTEEL, PYSPARK]),
]

TARGETS = [
    TimeTarget("files/csv", 10, [PYSPARK]),
    TimeTarget("files/json", 6, [PYSPARK]),
    TimeTarget("files/small", 5, [PYSPARK]),
    TimeTarget("files/delta", 1 / 1.1, [FIRESTEEL], baseline_pattern="files/plain"),
    TimeTarget("rdd/word-count", 2, [PYSPARK]),
]
