"""A session that runs for long holds no more than it did. FIRESTEEL_QUERIES sets the length. Needs Linux's /proc."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from firesteel.errors import PySparkException
from firesteel.sql import functions as F


def holdings(session):
    """The engine's live heap in megabytes, its threads, its open files, and the workers."""
    engine = session.sparkContext._jsc.holdings()
    process = Path("/proc", str(engine["process"]))
    daemons = [pid for file in process.glob("task/*/children") for pid in file.read_text().split()]
    workers = [pid for daemon in daemons for pid in Path(f"/proc/{daemon}/task/{daemon}/children").read_text().split()]
    return engine["heapBytes"] >> 20, len(list(process.glob("task/*"))), len(list(process.glob("fd/*"))), len(workers)


def test_mixed_queries_leave_nothing_behind(session, tmp_path):
    session.range(20_000).selectExpr("id", "id % 7 AS key").write.parquet(str(tmp_path / "rows"))

    def query(n):
        rows = session.read.parquet(str(tmp_path / "rows")).where(F.col("id") >= n % 100)
        match n % 6:
            case 0:
                assert rows.join(rows.groupBy("key").count(), "key").count() == 20_000 - n % 100
            case 1:
                assert rows.select(F.udf(lambda key: hex(key + n))("key")).distinct().count() == 7
            case 2:
                assert rows.groupBy("key").applyInPandas(lambda group: group.head(1), rows.schema).count() == 7
            case 3:
                cached = rows.withColumn("n", F.lit(n)).cache()
                assert cached.orderBy(F.desc("id")).first().id == 19_999
                cached.unpersist()
            case 4:
                rows.write.json(str(tmp_path / f"out-{n}"))
            case 5:
                with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
                    rows.selectExpr("1 / key").collect()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(query, range(120)))
        heap, *counts = holdings(session)
        list(threads.map(query, range(120, 120 + int(os.environ.get("FIRESTEEL_QUERIES", "300")))))
        later_heap, *later_counts = holdings(session)
    print(f"heap, threads, files and workers: {heap, *counts}, then {later_heap, *later_counts}")
    assert later_heap <= heap + 16
    assert all(later <= count + 8 for later, count in zip(later_counts, counts, strict=True)), (counts, later_counts)
