"""What `explain` shows of the optimizer's and the planner's choices."""

import re

import pytest

from firesteel.sql import Window
from firesteel.sql import functions as F


def plan_of(frame, mode="formatted"):
    return frame._jdf.explainString(mode)


@pytest.fixture
def tides(session, tmp_path):
    rows = session.range(1000).selectExpr("id", "id % 7 AS pier", "string(id) AS note", "int(id % 3) AS day")
    rows.write.partitionBy("day").parquet(str(tmp_path / "tides"))
    return session.read.parquet(str(tmp_path / "tides"))


def test_filters_and_columns_reach_the_scan(tides):
    plan = plan_of(tides.groupBy("pier", "day").agg(F.max("id")).where("pier > 3 AND day = 1"))
    assert re.search(r"PushedFilters: .*GreaterThan\(pier,3\)", plan)
    assert re.search(r"PartitionFilters: .*day.* = 1", plan)
    assert "ReadSchema: struct<id:bigint,pier:bigint>" in plan


@pytest.mark.parametrize(
    "hint, name",
    [
        ("broadcast", "BroadcastHashJoin"),
        ("merge", "SortMergeJoin"),
        ("shuffle_hash", "ShuffledHashJoin"),
        ("shuffle_replicate_nl", "CartesianProduct"),
    ],
)
def test_join_hints(session, tides, hint, name):
    joined = tides.join(session.range(2).toDF("pier").hint(hint), "pier")
    assert name in plan_of(joined)
    assert joined.count() == 286


def test_outer_join_becomes_inner(session, tides):
    assert "Inner" in plan_of(
        tides.join(session.range(3).toDF("other"), F.col("pier") == F.col("other"), "left").where("other > 0")
    )


def test_range_join(session):
    spans = session.range(0, 200_000, 2).selectExpr("id AS low", "id + 1 AS high")
    assert session.range(200_000).join(spans, F.col("id").between(F.col("low"), F.col("high"))).count() == 200_000


def test_sliding_frame_over_many_rows(session):
    most = F.max("id").over(Window.orderBy("id").rowsBetween(-50_000, 50_000))
    assert session.range(200_000).select(most.alias("most")).agg(F.min("most"), F.max("most")).first() == (
        50_000,
        199_999,
    )


@pytest.mark.parametrize(
    "mode, heading",
    [
        ("simple", "Physical Plan"),
        ("extended", "Optimized Logical Plan"),
        ("cost", "Optimized Logical Plan"),
        ("formatted", "Physical Plan"),
    ],
)
def test_modes(tides, mode, heading):
    assert f"== {heading} ==" in plan_of(tides.limit(3), mode)


def test_skew_is_split(session):
    for key, value in {
        "autoBroadcastJoinThreshold": -1,
        "adaptive.skewJoin.skewedPartitionThresholdInBytes": "64k",
        "adaptive.advisoryPartitionSizeInBytes": "64k",
    }.items():
        session.conf.set(f"spark.sql.{key}", value)
    facts = session.range(400_000).selectExpr("IF(id % 5 < 2, 0, id) AS key")
    total = facts.join(session.range(400_000).toDF("key"), "key").agg(F.count("*"))
    assert total.collect() == [(400_000,)]
    assert "skew" in plan_of(total).lower()
