"""The same pandas code on each library. Every job reads its columns from the files, and ends in a small result."""

from collections.abc import Callable
from typing import Any

from benchmarks.answers import Rows
from benchmarks.datasets import EVENTS, TPCH_10
from benchmarks.engines import DUCKDB, FIRESTEEL, FIRESTEEL_1G, PANDAS, PYSPARK, Engine
from benchmarks.workload import MemoryTarget, TimeTarget, Workload


def _library(engine: Engine) -> Any:
    if engine.api != "spark":
        return engine.session
    engine.session.conf.set("spark.sql.ansi.enabled", engine.is_firesteel)  # PySpark's pandas API refuses ANSI mode
    import pyspark.pandas

    return pyspark.pandas


def _collected(result: Any) -> Any:
    return result.to_pandas() if hasattr(result, "to_pandas") else result


def _rows(result: Any) -> Rows:
    if not hasattr(result, "to_numpy"):
        return [(float(result),)]
    cells = result.to_numpy(object).reshape(len(result), -1)
    return [
        (str(label), *(each.item() if hasattr(each, "item") else each for each in row))
        for label, row in zip(result.index, cells, strict=True)
    ]


def _job(name: str, columns: str | None, program: Callable[[Any, Any], Any]) -> Workload:
    def run(library: Any) -> Any:
        return _collected(program(library.read_parquet(str(EVENTS.path), columns=columns and columns.split()), library))

    return Workload(name, {"spark": run, "pandas": run}, [EVENTS], [FIRESTEEL, PYSPARK, PANDAS], _library, _rows)


def _in_one_gigabyte(library: Any) -> Any:
    items = library.read_parquet(str(TPCH_10.path / "lineitem.parquet")).sort_values("l_partkey")
    items["running"] = items["l_linenumber"].cumsum()
    items.to_parquet("items")
    return library.read_parquet("items").groupby("l_returnflag")[["running", "l_partkey"]].max().to_pandas()


def _in_duckdb(duck: Any) -> Any:
    """Only for the answer: it writes nothing."""
    text = """SELECT l_returnflag, max(running)::BIGINT, max(l_partkey) FROM (SELECT *, sum(l_linenumber) OVER
        (ORDER BY l_partkey, file_row_number ROWS UNBOUNDED PRECEDING) AS running
        FROM read_parquet(?, file_row_number = true)) GROUP BY ALL"""
    return duck.execute(text, [str(TPCH_10.path / "lineitem.parquet")]).df().set_index("l_returnflag")


_EVERYDAY: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "mean-and-max": ("amount quantity", lambda df, _: df.agg(["mean", "max"])),
    "value_counts": ("region", lambda df, _: df.region.value_counts()),
    "nunique": ("user", lambda df, _: df.user.nunique()),
    "group-many": ("user amount", lambda df, _: df.groupby("user").amount.sum().nlargest(5)),
    "group-two-keys": ("region quantity amount", lambda df, _: df.groupby(["region", "quantity"]).amount.mean()),
    "transform": ("user amount", lambda df, _: (df.amount - df.groupby("user").amount.transform("mean")).abs().sum()),
    "group-cumsum": ("user quantity", lambda df, _: df.groupby("user").quantity.cumsum().sum()),
    "cumsum": ("quantity", lambda df, _: df.quantity.cumsum().mean()),
    "diff": ("amount", lambda df, _: df.amount.diff().abs().sum()),
    "ffill": ("amount", lambda df, _: df.amount.ffill().sum()),
    "rolling": ("amount", lambda df, _: df.amount.rolling(100, min_periods=1).mean().max()),
    "rank": ("amount", lambda df, _: (df.amount.rank() * df.amount).sum()),
    "drop_duplicates": ("user region", lambda df, _: len(df.drop_duplicates())),
    "merge": (
        "user amount",
        lambda df, lib: (
            df.merge(lib.DataFrame({"user": range(20_000), "weight": range(20_000)}), on="user")
            .eval("amount * weight")
            .sum()
        ),
    ),
    "pivot_table": ("region quantity amount", lambda df, _: df.pivot_table("amount", ["region"], "quantity", "sum")),
    "str-contains": ("email", lambda df, _: df.email.str.contains("77").sum()),
    "str-upper": ("email", lambda df, _: df.email.str.upper().max() > "A"),
    "dt-hour": ("time amount", lambda df, _: df.groupby(df.time.dt.hour).amount.mean()),
    "apply": ("amount", lambda df, _: df.amount.apply(lambda amount: 1.0 if amount > 50 else 0.5).sum()),
    "fillna-where": ("amount quantity", lambda df, _: df.amount.fillna(0).where(df.quantity > 3, 1.0).sum()),
}
WORKLOADS = [
    _job(
        "frame/filter-and-group",
        None,
        lambda df, _: df[df.amount > 10].groupby("region").agg({"amount": "mean", "quantity": "sum"}),
    ),
    _job("frame/sorted-row", None, lambda df, _: df.sort_values(["time", "id"]).iloc[1000]["id"]),
    *(_job(f"everyday/{name}", *job) for name, job in _EVERYDAY.items()),
    Workload(
        "frame10/sort-and-cumsum",
        {"spark": _in_one_gigabyte, "duckdb": _in_duckdb},
        [TPCH_10],
        [FIRESTEEL, FIRESTEEL_1G, DUCKDB],
        _library,
        _rows,
    ),
]
TARGETS = [
    TimeTarget("frame", 8, [PANDAS, PYSPARK], each=True),
    TimeTarget("everyday", 1, [PANDAS], each=True),
    TimeTarget("everyday", 4, [PYSPARK], each=True),
    MemoryTarget("frame10", 1500, FIRESTEEL_1G),
]
