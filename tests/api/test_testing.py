"""`firesteel.testing`."""

from decimal import Decimal

import pytest

from firesteel.errors import PySparkAssertionError
from firesteel.sql import Row
from firesteel.sql.types import StructType
from firesteel.testing import assertDataFrameEqual, assertSchemaEqual

NAN = float("nan")


@pytest.fixture(scope="module")
def frame(spark):
    return spark.createDataFrame([(1, 1.0), (2, 2.0)], "i int, d double")


@pytest.mark.parametrize(
    ("change", "allowance", "condition"),
    [
        (lambda df: df.toDF("x", "y"), {"ignoreColumnName": True}, "DIFFERENT_SCHEMA"),
        (lambda df: df.select("d", "i"), {"ignoreColumnOrder": True}, "DIFFERENT_SCHEMA"),
        (lambda df: df.withColumn("i", df.i.cast("string")), {"ignoreColumnType": True}, "DIFFERENT_SCHEMA"),
        (lambda df: df.withColumn("d", df.d * 1.001), {"rtol": 0.01}, "DIFFERENT_ROWS"),
        (lambda df: df.withColumn("d", df.d + 0.001), {"atol": 0.01}, "DIFFERENT_ROWS"),
    ],
)
def test_a_difference_fails_unless_it_is_allowed(frame, change, allowance, condition):
    assertDataFrameEqual(change(frame), frame, **allowance)
    with pytest.raises(PySparkAssertionError, match=condition):
        assertDataFrameEqual(change(frame), frame)


@pytest.mark.parametrize(
    ("change", "demand"),
    [
        (lambda df: df.sort("i", ascending=False), {"checkRowOrder": True}),
        (lambda df: df.fillna(0.0), {"ignoreNullable": False}),
    ],
)
def test_a_difference_passes_unless_it_is_checked(frame, change, demand):
    assertDataFrameEqual(change(frame), frame)
    with pytest.raises(PySparkAssertionError):
        assertDataFrameEqual(change(frame), frame, **demand)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([(NAN,)], [(NAN,)]),
        ([(Decimal("1.000001"),)], [(Decimal(1),)]),
        ([({"k": [1.000001], "j": []},)], [({"j": [], "k": [1.0]},)]),
        ([(1.000001, "a"), (1.0, "b"), (None, "c")], [(None, "c"), (1.0, "a"), (1.000001, "b")]),
        ([(9, "a"), (10, "a"), (2.5, "a")], [(9.0, "a"), (10.0, "a"), (2.5, "a")]),
    ],
)
def test_rows_that_agree(actual, expected):
    assertDataFrameEqual(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [([(NAN,)], [(1.0,)]), ([(None,)], [(0.0,)]), ([(1,), (1,)], [(1,)]), ([([1],)], [([1, 2],)]), ([], [()])],
)
def test_rows_that_differ(actual, expected):
    with pytest.raises(PySparkAssertionError, match="DIFFERENT_ROWS"):
        assertDataFrameEqual(actual, expected)


def test_the_report_lists_the_rows(frame):
    with pytest.raises(PySparkAssertionError) as caught:
        assertDataFrameEqual(frame, [Row(i=1, d=1.0), Row(i=2, d=4.0)], includeDiffRows=True)
    assert str(caught.value).splitlines()[1:] == ["  Row(i=1, d=1.0)", "- Row(i=2, d=2.0)", "+ Row(i=2, d=4.0)"]
    assert caught.value.data == [((2, 2.0), (2, 4.0))]


def test_schemas_differ_in_a_decimals_precision():
    with pytest.raises(PySparkAssertionError, match="DIFFERENT_SCHEMA"):
        assertSchemaEqual(StructType().add("a", "decimal(3,1)"), StructType().add("a", "decimal(4,1)"))
