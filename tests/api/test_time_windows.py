"""`window` as a key or a condition of each DataFrame method. Only DataFrames can put it in most of these places."""

import pytest

from firesteel.sql import Window
from firesteel.sql import functions as F

TWO_MINUTES = F.window("time", "2 minutes")


@pytest.fixture
def events(spark):
    return spark.sql("SELECT timestamp_seconds(id * 40) AS time, id % 2 AS kind, id FROM range(6)")


def values(frame):
    return [tuple(row) for row in frame.collect()]


def test_a_key_of_a_pivot_or_a_rollup(events):
    sliding = F.window("time", "2 minutes", "1 minute").alias("span")
    sums = events.groupBy(sliding).pivot("kind").sum("id").orderBy("span").drop("span")
    assert values(sums) == [(0, 1), (2, 1), (6, 3), (4, 8), (None, 5)]
    assert values(events.rollup(TWO_MINUTES).count().orderBy("window").select("count")) == [(6,), (3,), (3,)]


def test_a_key_of_a_function_of_groups(events):
    sizes = events.groupBy(TWO_MINUTES).applyInPandas(lambda group: type(group)([group.shape]), "rows int, columns int")
    assert values(sizes) == [(3, 3), (3, 3)]


def test_a_condition_an_order_and_a_partitioning(events):
    late = events.filter(TWO_MINUTES.start > F.timestamp_seconds(F.lit(0)))
    assert (late.columns, values(late.select("id"))) == (events.columns, [(3,), (4,), (5,)])
    ordered = events.repartition(TWO_MINUTES).orderBy(TWO_MINUTES.desc(), "id")
    assert [row.id for row in ordered.collect()] == [3, 4, 5, 0, 1, 2]
    assert values(events.select(F.count("*").over(Window.partitionBy(TWO_MINUTES)))) == [(3,)] * 6
