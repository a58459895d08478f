"""Queries of a size that programs write, and nesting past the limit."""

import pytest

from firesteel.errors import ParseException, PySparkException
from firesteel.sql import functions as F


def test_union_of_a_thousand(spark):
    query = " UNION ALL ".join(f"SELECT {n} AS n" for n in range(1000))
    assert spark.sql(f"SELECT sum(n), count(*) FROM ({query})").first() == (499_500, 1000)


def test_list_of_ten_thousand(spark):
    assert spark.range(30_000).where(f"id IN ({', '.join(map(str, range(0, 20_000, 2)))})").count() == 10_000


def test_case_of_a_thousand(spark):
    branches = " ".join(f"WHEN id = {n} THEN {n * 2}" for n in range(1000))
    assert spark.range(2000).selectExpr(f"sum(CASE {branches} ELSE 0 END)").first()[0] == 999_000


def test_join_of_thirty(spark):
    tables = ", ".join(f"range({50 + n}) t{n}" for n in range(30))
    links = " AND ".join(f"t{n}.id = t{n // 2}.id" for n in range(1, 30))
    assert spark.sql(f"SELECT count(*) FROM {tables} WHERE {links}").first()[0] == 50


def test_chain_of_frames(spark):
    frame = spark.range(3)
    for _ in range(1500):
        frame = frame.withColumn("id", F.col("id") + 1)
    assert frame.agg(F.min("id")).first()[0] == 1500


@pytest.mark.parametrize("opening, closing", [("(", ")"), ("abs(", ")"), ("(SELECT ", ")")])
def test_endless_nesting_is_refused(spark, opening, closing):
    with pytest.raises(PySparkException, match="more than 1000 levels"):
        spark.sql(f"SELECT {opening * 100_000}1{closing * 100_000}")


def test_syntax_error_shows_the_place(spark):
    with pytest.raises(ParseException, match=r"FROM range\(3\) WHERE id >\n\s+\^"):
        spark.sql("SELECT id\nFROM range(3) WHERE id >")


def test_parameters_stay_values(spark):
    hostile = "'; DROP TABLE x; --"
    assert spark.sql("SELECT :text, :n + 1", {"text": hostile, "n": 1}).first() == (hostile, 2)
    assert spark.sql("SELECT max(id) FROM {frame} WHERE id < ?", [2], frame=spark.range(9)).first()[0] == 1
