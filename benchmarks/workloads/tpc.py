"""TPC-H and TPC-DS as SQL. The texts are those of Spark's test jar."""

import re
import zipfile
from functools import cache, partial
from typing import Any

from benchmarks.datasets import QUERY_TEXTS, TPCDS_1, TPCH_1, TPCH_10, Dataset
from benchmarks.engines import (
    DUCKDB,
    FIRESTEEL,
    FIRESTEEL_1G,
    FIRESTEEL_CLUSTER,
    FIRESTEEL_NO_UI,
    PEERS,
    PYSPARK,
    PYSPARK_CLUSTER,
    SAIL,
    Engine,
)
from benchmarks.workload import MemoryTarget, TimeTarget, Workload
from benchmarks.workloads import sql

_TPCDS_IN_TWO_PARTS = (14, 23, 24, 39)


@cache
def _texts() -> dict[str, str]:
    with zipfile.ZipFile(next(QUERY_TEXTS.path.glob("*.jar"))) as jar:
        texts = {name: jar.read(name).decode() for name in jar.namelist() if re.fullmatch(r"tpc(h|ds)/.*sql", name)}
    texts["tpcds/q30.sql"] = texts["tpcds/q30.sql"].replace("c_last_review_date", "c_last_review_date_sk")  # renamed
    texts["tpcds/q90.sql"] = texts["tpcds/q90.sql"].replace(") at,", ") `at`,")  # a keyword of DuckDB's
    # DuckDB's `concat` skips nulls. Its `||` gives null, as both do in Spark.
    texts["tpcds/q84.sql"] = re.sub(r"concat\((\w+), (', '), (\w+)\)", r"\1 || \2 || \3", texts["tpcds/q84.sql"])
    return texts


def text(suite: str, query: str) -> str:
    return _texts()[f"{suite}/{query}.sql"]


def _queries(group: str, suite: str, queries: list[str], data: Dataset, *others: Engine) -> list[Workload]:
    def prepare(engine: Engine) -> Any:
        _texts()
        return sql.views_of(data)(engine)

    engines = [FIRESTEEL, *others]
    return [
        Workload(f"{group}/{query}", sql.programs(partial(text, suite, query)), [data, QUERY_TEXTS], engines, prepare)
        for query in queries
    ]


_TPCH = [f"q{number}" for number in range(1, 23)]
_TPCDS = [f"q{number}{part}" for number in range(1, 100) for part in ("ab" if number in _TPCDS_IN_TWO_PARTS else [""])]

WORKLOADS = [
    *_queries("tpch", "tpch", _TPCH, TPCH_1, FIRESTEEL_NO_UI, *PEERS),
    *_queries("tpcds", "tpcds", _TPCDS, TPCDS_1, *PEERS),
    *_queries("tpch10", "tpch", _TPCH, TPCH_10, FIRESTEEL_1G, *PEERS),
    *_queries("cluster", "tpch", _TPCH, TPCH_1, FIRESTEEL_CLUSTER, PYSPARK_CLUSTER),
    # Its seconds are those of 10,000 tasks.
    Workload(
        "scheduler/empty-tasks",
        {
            "spark": lambda spark: (
                spark.range(0, 10_000, 1, 10_000).selectExpr("spark_partition_id() AS p").selectExpr("max(p)").collect()
            )
        },
        engines=[FIRESTEEL, FIRESTEEL_CLUSTER],
    ),
]
TARGETS = [
    TimeTarget("tpch", 1 / 0.8, [DUCKDB]),
    TimeTarget("tpch", 1 / 2, [DUCKDB], each=True),
    TimeTarget("tpch", 1 / 2, [DUCKDB], first=True),
    TimeTarget("tpch", 2, [SAIL]),
    TimeTarget("tpch", 1, [PYSPARK], each=True),
    TimeTarget("tpcds", 8, [PYSPARK]),
    TimeTarget("tpcds", 1, [PYSPARK], each=True),
    TimeTarget("tpch10", 1 / 0.8, [DUCKDB]),
    TimeTarget("tpch10", 1 / 11, [FIRESTEEL], baseline_pattern="tpch"),
    TimeTarget("tpch10", 1 / 3, [FIRESTEEL], engine=FIRESTEEL_1G),
    TimeTarget("cluster", 4, [PYSPARK_CLUSTER], engine=FIRESTEEL_CLUSTER),
    TimeTarget("cluster", 1 / 2, [FIRESTEEL], engine=FIRESTEEL_CLUSTER),
    MemoryTarget("tpch10", 1500, FIRESTEEL_1G),
]
