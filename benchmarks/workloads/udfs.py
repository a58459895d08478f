"""Python functions over the events. Each result is aggregated, so that every value has to be computed."""

from collections.abc import Callable
from typing import Any

from pyspark.sql import functions as F

from benchmarks.datasets import EVENTS
from benchmarks.engines import FIRESTEEL, FIRESTEEL_UNCOMPILED, PEERS, PYSPARK
from benchmarks.workload import TimeTarget, Workload
from benchmarks.workloads import events, user_functions

#: For each result type, its name in Polars and the aggregate that is taken of it.
_RESULTS = {"double": ("Float64", "sum"), "bigint": ("Int64", "sum"), "string": ("String", "max")}


def _on_spark(wrap: str, function: Callable[..., Any], column: str, result: str) -> Callable[[Any], Any]:
    def program(spark: Any) -> Any:
        values = getattr(F, wrap)(function, result)(column)
        return events.on_spark(spark).select(values.alias("value")).agg({"value": _RESULTS[result][1]}).collect()

    return program


def _on_polars(apply: Callable[[Any, Any], Any], column: str, result: str) -> Callable[[Any], Any]:
    def program(polars: Any) -> Any:
        dtype, aggregate = _RESULTS[result]
        values = apply(polars.col(column), getattr(polars, dtype))
        return events.on_polars(polars).select(getattr(values, aggregate)()).collect().rows()

    return program


def _scalar(name: str, function: Callable[..., Any], column: str, result: str) -> Workload:
    def map_elements(values: Any, dtype: Any) -> Any:
        return values.map_elements(function, return_dtype=dtype, skip_nulls=False)

    programs = {"spark": _on_spark("udf", function, column, result), "polars": _on_polars(map_elements, column, result)}
    return Workload(f"udf/{name}", programs, [EVENTS], [FIRESTEEL, FIRESTEEL_UNCOMPILED, *PEERS])


def _vectorized(name: str, function: Callable[..., Any], column: str, result: str) -> Workload:
    def map_batches(values: Any, dtype: Any) -> Any:
        from polars import from_pandas

        return values.map_batches(lambda batch: from_pandas(function(batch.to_pandas())), return_dtype=dtype)

    spark = _on_spark("pandas_udf", function, column, result)
    return Workload(f"pandas/{name}", {"spark": spark, "polars": _on_polars(map_batches, column, result)}, [EVENTS])


def _grouped(name: str, key: str) -> Workload:
    def program(spark: Any) -> Any:
        frame = events.on_spark(spark).select("id", key, "amount")
        scores = frame.groupBy(key).applyInPandas(user_functions.z_score, frame.schema)
        return scores.agg(F.count("amount"), F.sum(F.abs("amount"))).collect()

    return Workload(f"pandas/{name}", {"spark": program}, [EVENTS])


WORKLOADS = [
    _scalar("branch", user_functions.fee, "amount", "double"),
    _scalar("string", user_functions.domain, "email", "string"),
    _scalar("library", user_functions.checksum, "email", "bigint"),
    _vectorized("numpy", user_functions.log_scale, "amount", "double"),
    _vectorized("lower", user_functions.lower, "email", "string"),
    _grouped("20-groups", "region"),
    _grouped("20000-groups", "user"),
]
TARGETS = [
    TimeTarget("udf/branch", 10),
    TimeTarget("udf/branch", 2, engine=FIRESTEEL_UNCOMPILED),
    TimeTarget("udf/string", 4),
    TimeTarget("udf/library", 2),
    TimeTarget("pandas/numpy", 10, [PYSPARK]),
    TimeTarget("pandas/lower", 2),
    TimeTarget("pandas/20-groups", 8, [PYSPARK]),
    TimeTarget("pandas/20000-groups", 5, [PYSPARK]),
]
