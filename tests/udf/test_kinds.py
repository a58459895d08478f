import datetime
import decimal
import functools
import os
import signal
import threading
from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pytest

from firesteel.errors import PySparkException, PythonException
from firesteel.sql import Row, Window
from firesteel.sql import functions as F
from firesteel.sql.types import StructType

SAMPLES = {
    "tinyint": -128,
    "bigint": 2**63 - 1,
    "float": 1.5,
    "double": float("-inf"),
    "decimal(38, 2)": decimal.Decimal("9" * 36 + ".01"),
    "string": "Größe \U0001f30a",
    "binary": b"\x00\xff",
    "boolean": False,
    "date": datetime.date(1500, 1, 1),
    "timestamp": datetime.datetime(2030, 5, 17, 8, 30, 1, 2),
    "timestamp_ntz": datetime.datetime(1969, 1, 1),
    "interval day to second": datetime.timedelta(-3, 4, 5),
    "array<array<bigint>>": [[2**60 + 1, None], None],
    "map<string, int>": {"a": None},
    "struct<a: int, b: array<string>>": Row(a=1, b=["x"]),
}


@pytest.fixture
def tides(session):
    session.conf.set("firesteel.udf.compile", False)
    return session.createDataFrame([("north", 1.0), ("north", 3.0), ("south", 8.0)], "pier string, depth double")


@pytest.mark.parametrize("make", [F.udf, F.pandas_udf, F.arrow_udf])
@pytest.mark.parametrize("kind", SAMPLES)
def test_every_type_crosses_both_ways(tides, make, kind):
    frame = tides.sparkSession.createDataFrame([(SAMPLES[kind],)] + [(None,)] * ("struct" not in kind), f"v {kind}")
    assert frame.select(make(lambda values: values, kind)("v")).collect() == frame.collect()


def test_iterators_aggregates_and_windows(tides):
    @F.pandas_udf("string")
    def label(batches: Iterator[tuple[pd.Series, pd.Series]]) -> Iterator[pd.Series]:
        return (piers + depths.astype(str) for piers, depths in batches)

    @F.pandas_udf("double")
    def span(depths: pd.Series) -> float:
        return depths.max() - depths.min()

    assert tides.select(label("pier", "depth")).first()[0] == "north1.0"
    assert sorted(tides.groupBy("pier").agg(span("depth")).collect()) == [("north", 2), ("south", 0)]
    assert tides.select(span("depth").over(Window.orderBy("depth").rowsBetween(-1, 0))).collect() == [(0,), (2,), (5,)]


def test_groups_cogroups_and_partitions(tides):
    groups = tides.groupBy("pier")
    centred = groups.applyInPandas(lambda group: group.assign(depth=group.depth - group.depth.mean()), tides.schema)
    assert sorted(centred.collect()) == [("north", -1), ("north", 1), ("south", 0)]
    sizes = groups.applyInArrow(
        lambda key, table: pa.table({"pier": [key[0].as_py()], "n": [len(table)]}), "pier string, n long"
    )
    assert sorted(sizes.collect()) == [("north", 2), ("south", 1)]
    pairs = groups.cogroup(tides.where("depth > 2 AND depth < 5").groupBy("pier"))
    assert sorted(
        pairs.applyInPandas(lambda left, right: pd.DataFrame([[len(left), len(right)]]), "a int, b int").collect()
    ) == [(1, 0), (2, 1)]
    assert (
        tides.mapInArrow(
            lambda batches: (batch.filter(pa.array([True] * len(batch))) for batch in batches), tides.schema
        ).collect()
        == tides.collect()
    )


def test_table_functions(session, tides):
    class Running:
        def __init__(self):
            self.total = 0

        @staticmethod
        def analyze(table, name):
            schema = StructType().add(name.value, table.dataType["depth"].dataType)
            return F.AnalyzeResult(
                schema, partitionBy=[F.PartitioningColumn("pier")], orderBy=[F.OrderingColumn("depth", False)]
            )

        def eval(self, row, name):
            self.total += row.depth
            yield (self.total,)

    class Steps:
        def eval(self, depth):
            yield from [(n,) for n in range(int(depth) // 3)]

    tides.createTempView("tides")
    session.udtf.register("running", F.udtf(Running))
    session.udtf.register("steps", F.udtf(Steps, returnType="n int"))
    assert sorted(session.sql("SELECT total FROM running(TABLE(tides), 'total')").collect()) == [(3,), (4,), (8,)]
    assert session.sql("SELECT pier, n FROM tides, LATERAL steps(depth)").collect() == [
        ("north", 0),
        ("south", 0),
        ("south", 1),
    ]


def test_each_row_that_reaches_it_once(session, tides):
    calls = session.sparkContext.accumulator(0)
    counted = F.udf(lambda pier: calls.add(1) or pier)
    frame = tides.select(F.when(F.col("depth") < 5, counted("pier")).alias("seen")).where("seen = 'north'")
    assert len(frame.collect()) == calls.value == 2


def test_a_failure_shows_the_users_line_and_row(tides):
    def share(depth):
        return 6 / (depth - 3)

    with pytest.raises(PythonException, match=r"(?s)6 / \(depth - 3\).*ZeroDivisionError") as raised:
        tides.select(F.udf(share, "double")("depth")).collect()
    assert "3.0" in str(raised.value) and "dev.firesteel" not in str(raised.value)


@pytest.mark.parametrize(
    "function, message",
    [
        (lambda: F.udf(lambda depth: 2**40, "int"), "1099511627776"),
        (lambda: F.udf(lambda depth: "deep", "double"), "deep"),
        (lambda: F.pandas_udf(lambda depths: depths[:0], "double"), "0"),
        (lambda: F.udf(lambda depth: __import__("no_such_module")), "no_such_module"),
        (lambda: F.udf(lambda depth: os._exit(3)), "3"),
        (lambda: F.udf(lambda depth: os.kill(os.getpid(), signal.SIGSEGV)), "signal 11"),
        (lambda: F.udf(functools.partial(print, threading.Lock())), "_thread.lock"),
    ],
)
def test_bad_functions_fail_only_their_query(tides, function, message):
    with pytest.raises(PySparkException, match=message):
        tides.select(function()("depth")).collect()
    assert tides.select(F.udf(str.upper)("pier")).first()[0] == "NORTH"
