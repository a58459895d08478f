"""An idle session, and operators over TPC-H's `lineitem` at scale 10, about 10 GB of rows, in a heap of 1 GB."""

import time

from benchmarks.datasets import TPCH_10
from benchmarks.engines import DUCKDB, FIRESTEEL, FIRESTEEL_1G
from benchmarks.workload import MemoryTarget, TimeTarget, Workload
from benchmarks.workloads import sql
from benchmarks.workloads.operators import sort_and_write

_COLUMNS = [
    f"l_{name}"
    for name in [
        "orderkey",
        "partkey",
        "suppkey",
        "linenumber",
        "quantity",
        "extendedprice",
        "discount",
        "tax",
        "returnflag",
        "linestatus",
        "shipdate",
        "commitdate",
        "receiptdate",
        "shipinstruct",
        "shipmode",
        "comment",
    ]
]


def _maxima(table: str) -> str:
    """Keeps every column of `table` in the query."""
    return ", ".join(f"max({table}.{column})" for column in _COLUMNS)


_QUERIES = {
    "join": f"""SELECT count(*), {_maxima("a")}, {_maxima("b")} FROM lineitem a JOIN lineitem b
        ON a.l_orderkey = b.l_orderkey AND a.l_linenumber = b.l_linenumber""",
    "aggregate": f"""SELECT count(*), max(copies), {_maxima("t")}
        FROM (SELECT *, count(*) AS copies FROM lineitem GROUP BY {", ".join(_COLUMNS)}) t""",
    "window": f"""SELECT sum(place * l_linenumber), {_maxima("t")} FROM (SELECT *,
        row_number() OVER (PARTITION BY l_suppkey ORDER BY l_orderkey, l_linenumber) AS place FROM lineitem) t""",
}
_LARGE = {"needs": [TPCH_10], "engines": [FIRESTEEL, FIRESTEEL_1G, DUCKDB], "prepare": sql.views_of(TPCH_10)}


def _lineitem(session):
    return session.sql("SELECT * FROM lineitem")


WORKLOADS = [
    Workload("idle/session", {"spark": lambda _: time.sleep(1)}, engines=[FIRESTEEL], answer=lambda _: []),
    Workload("spill/sort", **sort_and_write(_lineitem, _lineitem, "l_partkey"), **_LARGE),
    *(Workload(f"spill/{name}", sql.programs(lambda text=text: text), **_LARGE) for name, text in _QUERIES.items()),
]
TARGETS = [
    MemoryTarget("idle/session", 200),
    TimeTarget("spill", 1 / 3, [FIRESTEEL], engine=FIRESTEEL_1G, each=True),
    MemoryTarget("spill", 1500, FIRESTEEL_1G),
]
