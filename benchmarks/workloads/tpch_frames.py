"""TPC-H Q1, Q3 and Q6 as DataFrame code, from opening the files to `collect`. DuckDB runs the SQL."""

from datetime import date
from decimal import Decimal
from functools import partial

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from benchmarks.datasets import QUERY_TEXTS, TPCH_1
from benchmarks.engines import DUCKDB
from benchmarks.workload import TimeTarget, Workload
from benchmarks.workloads import sql, tpc


def _table(spark: SparkSession, name: str) -> DataFrame:
    return spark.read.parquet(str(TPCH_1.path / f"{name}.parquet"))


def q1(spark: SparkSession) -> list:
    discounted = F.col("l_extendedprice") * (1 - F.col("l_discount"))
    return (
        _table(spark, "lineitem")
        .filter(F.col("l_shipdate") <= date(1998, 9, 2))
        .groupBy("l_returnflag", "l_linestatus")
        .agg(
            F.sum("l_quantity"),
            F.sum("l_extendedprice"),
            F.sum(discounted),
            F.sum(discounted * (1 + F.col("l_tax"))),
            F.avg("l_quantity"),
            F.avg("l_extendedprice"),
            F.avg("l_discount"),
            F.count("*"),
        )
        .orderBy("l_returnflag", "l_linestatus")
        .collect()
    )


def q3(spark: SparkSession) -> list:
    customers = _table(spark, "customer").filter(F.col("c_mktsegment") == "BUILDING")
    orders = _table(spark, "orders").filter(F.col("o_orderdate") < date(1995, 3, 15))
    items = _table(spark, "lineitem").filter(F.col("l_shipdate") > date(1995, 3, 15))
    return (
        customers.join(orders, customers.c_custkey == orders.o_custkey)
        .join(items, items.l_orderkey == orders.o_orderkey)
        .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
        .agg(F.sum(items.l_extendedprice * (1 - items.l_discount)).alias("revenue"))
        .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .orderBy(F.desc("revenue"), "o_orderdate")
        .limit(10)
        .collect()
    )


def q6(spark: SparkSession) -> list:
    items = _table(spark, "lineitem")
    return (
        items.filter((items.l_shipdate >= date(1994, 1, 1)) & (items.l_shipdate < date(1995, 1, 1)))
        .filter(items.l_discount.between(Decimal("0.05"), Decimal("0.07")) & (items.l_quantity < 24))
        .agg(F.sum(items.l_extendedprice * items.l_discount))
        .collect()
    )


WORKLOADS = [
    Workload(
        f"frames/{query.__name__}",
        sql.programs(partial(tpc.text, "tpch", query.__name__)) | {"spark": query},
        [TPCH_1, QUERY_TEXTS],
        prepare=lambda engine: sql.views_of(TPCH_1)(engine) if engine is DUCKDB else engine.session,
    )
    for query in (q1, q3, q6)
]
TARGETS = [TimeTarget("frames", 1 / 1.25, [DUCKDB], each=True)]
