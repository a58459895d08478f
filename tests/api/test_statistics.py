"""Summaries, pivots and samples."""

import math

import pytest

from firesteel.errors import AnalysisException, IllegalArgumentException
from firesteel.sql import functions as F


@pytest.fixture(scope="module")
def frame(spark):
    return spark.createDataFrame([(1, "a", None, [1]), (2, "x", 1.5, None)], "i int, s string, d double, a array<int>")


def test_summary(frame):
    assert frame.summary().columns == ["summary", "i", "s", "d"]
    assert frame.summary().collect() == [
        ("count", "2", "2", "1"),
        ("mean", "1.5", None, "1.5"),
        ("stddev", "0.7071067811865476", None, None),
        ("min", "1", "a", "1.5"),
        ("25%", "1", None, "1.5"),
        ("50%", "1", None, "1.5"),
        ("75%", "2", None, "1.5"),
        ("max", "2", "x", "1.5"),
    ]
    assert frame.summary("count_distinct").collect() == [("count_distinct", "2", "2", "1")]
    assert frame.describe("a").collect() == [("count",), ("mean",), ("stddev",), ("min",), ("max",)]


def test_correlation_and_covariance_count_null_as_zero(frame):
    assert (frame.corr("i", "d"), frame.cov("i", "d")) == (1.0, 0.75)
    assert math.isnan(frame.limit(1).corr("i", "d"))
    assert frame.limit(1).cov("i", "d") == 0.0


def test_quantiles_leave_out_null_and_nan(spark, frame):
    assert frame.approxQuantile(["i", "d"], [0.5], 0.1) == [[1.0], [1.5]]
    assert frame.limit(0).approxQuantile("i", [0.5], 0.1) == []
    assert spark.createDataFrame([1.0, math.nan], "double").approxQuantile("value", [1], 0) == [1.0]


def test_crosstab_names_null(frame):
    table = frame.crosstab("i", "d").sort("i_d")
    assert (table.columns, table.collect()) == (["i_d", "1.5", "null"], [("1", 0, 1), ("2", 1, 0)])


def test_frequent_items(spark):
    values = spark.range(100).select(F.when(F.col("id") < 30, None).otherwise(F.least("id", F.lit(60))).alias("n"))
    assert set(values.freqItems(["n"], 0.3).first()[0]) == {None, 60}


def test_aggregates_by_name_and_of_all_numbers(frame):
    assert frame.agg({"*": "count", "i": "mean", "d": "std"}).columns == ["count(1)", "avg(i)", "stddev(d)"]
    assert frame.groupBy("i").sum().columns == ["i", "sum(i)", "sum(d)"]


def test_a_pivot_finds_its_values_null_included(frame):
    pivoted = frame.groupBy("i").pivot("d").count().sort("i")
    assert (pivoted.columns, pivoted.collect()) == (["i", "null", "1.5"], [(1, 1, None), (2, None, 1)])


def test_transpose(frame):
    turned = frame.select("i", "d").transpose()
    assert turned.dtypes == [("key", "string"), ("1", "double"), ("2", "double")]
    assert turned.collect() == [("d", None, 1.5)]
    assert frame.select("i", "d").transpose("d").collect()[0].asDict() == {"key": "i", "1.5": 2}


def test_too_many_new_columns_are_refused(session):
    session.conf.set("spark.sql.pivotMaxValues", 3)
    assert len(session.range(3).groupBy().pivot("id").count().columns) == 3
    with pytest.raises(AnalysisException, match="spark.sql.pivotMaxValues"):
        session.range(4).groupBy().pivot("id")
    with pytest.raises(AnalysisException, match="spark.sql.transposeMaxValues"):
        session.range(10**12).transpose()


def test_a_split_deals_each_row_once(spark):
    parts = [part.collect() for part in spark.range(1000).repartition(3).randomSplit([1, 0, 3])]
    assert sorted(row.id for part in parts for row in part) == list(range(1000))
    assert parts[1] == []


def test_an_unseeded_sample_is_the_same_at_each_action(spark):
    sample = spark.range(1000).sample(0.5)
    assert sample.collect() == sample.collect()


@pytest.mark.parametrize(
    ("use", "error", "words"),
    [
        (lambda df: df.summary("median"), IllegalArgumentException, "UNRECOGNIZED_STATISTIC"),
        (lambda df: df.summary("150%"), IllegalArgumentException, "between 0% and 100%"),
        (lambda df: df.groupBy().sum("s"), AnalysisException, "s is STRING"),
        (lambda df: df.select("i", "d", "s").transpose(), AnalysisException, "TRANSPOSE_NO_LEAST_COMMON_TYPE"),
        (lambda df: df.transpose("a"), AnalysisException, "TRANSPOSE_INVALID_INDEX_COLUMN"),
        (lambda df: df.sample(1.5), IllegalArgumentException, "between 0 and 1"),
        (lambda df: df.sampleBy("i", {1: 2.0}), IllegalArgumentException, "between 0 and 1"),
        (lambda df: df.randomSplit([0.0]), IllegalArgumentException, "not all 0"),
        (lambda df: df.repartition(0), IllegalArgumentException, "1 or more"),
        (lambda df: df.join(df, "i", "sideways"), AnalysisException, "UNSUPPORTED_JOIN_TYPE"),
    ],
)
def test_bad_arguments(frame, use, error, words):
    with pytest.raises(error, match=words):
        use(frame)
