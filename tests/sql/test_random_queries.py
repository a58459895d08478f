"""Random queries give DuckDB's answers, under every way of running them. FIRESTEEL_QUERIES sets how many."""

import os
from collections import Counter

import duckdb
import pytest

from tests.sql.random_queries import TABLES, Queries, rows_of

PARTITIONED = {
    "spark.sql.autoBroadcastJoinThreshold": -1,
    "spark.sql.adaptive.coalescePartitions.enabled": False,
    "spark.sql.shuffle.partitions": 3,
}
WAYS = {
    "defaults": {},
    "optimizer off": {"firesteel.test.optimize": False},
    "shuffled hash": PARTITIONED,
    "sort-merge": PARTITIONED | {"spark.sql.join.preferSortMergeJoin": True},
    "not adaptive": {"spark.sql.adaptive.enabled": False, "spark.sql.shuffle.partitions": 2},
    "spilling": {"firesteel.memory.queryLimit": 1},
}
COUNT = int(os.environ.get("FIRESTEEL_QUERIES", "1200"))


@pytest.mark.parametrize("way", WAYS)
def test_answers_are_duckdbs(session, tmp_path, way):
    reference = duckdb.connect(config={"threads": 1})
    for table in TABLES:
        folder = str(tmp_path / table)
        session.createDataFrame(rows_of(table), "a int, b long, c int, s string").repartition(2).write.parquet(folder)
        session.read.parquet(folder).createTempView(table)
        reference.execute(f'CREATE TABLE "{table}" AS FROM read_parquet(?)', [f"{folder}/*.parquet"])
    for key, value in WAYS[way].items():
        session.conf.set(key, value)
    differing = []
    for seed in range(list(WAYS).index(way), COUNT, len(WAYS)):
        query = Queries(seed).query()
        expected = Counter(reference.execute(query).fetchall())
        if Counter(map(tuple, session.sql(query).collect())) != expected:
            differing.append(f"seed {seed}: {query}")
    assert not differing, f"{len(differing)} differ, the shortest being {min(differing, key=len)}"
