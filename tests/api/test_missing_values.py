"""`dropna`, `fillna` and `replace`."""

import pytest

from firesteel.errors import AnalysisException, PySparkValueError, UnsupportedOperationException
from firesteel.sql import functions as F

NAN = float("nan")


@pytest.fixture(scope="module")
def frame(spark):
    rows = [(1, 1.5, "a", True), (2, NAN, None, None), (None, None, "b", False), (None, NAN, None, None)]
    return spark.createDataFrame(rows, "i int, d double, `s.x` string, b boolean")


def column(frame, index):
    return [row[index] for row in frame.collect()]


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [
        ({}, 1),
        ({"how": "all"}, 3),
        ({"thresh": 2}, 2),
        ({"thresh": 0}, 4),
        ({"thresh": 5}, 0),
        ({"subset": "d"}, 1),
        ({"subset": ["`s.x`", "B"]}, 2),
        ({"subset": []}, 4),
    ],
)
def test_dropna_counts_nan_as_missing(frame, arguments, kept):
    assert frame.dropna(**arguments).count() == kept


def test_a_filler_goes_only_into_columns_of_its_kind_and_takes_their_type(frame):
    assert frame.fillna(2.7).collect()[3] == (2, 2.7, None, None)
    assert frame.fillna("z").select("i", "`s.x`", "b").collect()[3] == (None, "z", None)
    assert frame.fillna(True).select("i", "`s.x`", "b").collect()[3] == (None, None, True)
    assert frame.fillna(0, "d").dtypes == frame.dtypes


def test_a_dictionarys_fillers_are_cast(frame):
    assert frame.fillna({"I": 2.5, "d": "3", "`s.x`": 1}).collect()[3] == (2, 3.0, "1", None)


def test_columns_of_one_name_are_all_filled(frame):
    assert frame.select("i", F.col("d").alias("i")).fillna(7).collect()[3] == (7, 7.0)


def test_replace(frame):
    assert column(frame.replace([1, 2], [2, 1]), 0) == [2, 1, None, None]
    assert column(frame.replace(NAN, None), 1) == [1.5, None, None, None]
    assert column(frame.replace(1.5, 9), 0) == [1, 2, None, None]
    assert column(frame.na.replace(["a", "b"], "c"), 2) == ["c", None, "c", None]
    assert column(frame.replace({True: False}), 3) == [False, None, False, None]


def test_replace_tells_large_longs_apart(spark):
    assert column(spark.range(2**62, 2**62 + 2).replace(2**62, 0), 0) == [0, 2**62 + 1]


def test_bad_arguments(frame):
    for use in (lambda: frame.fillna({"z": 1}), lambda: frame.dropna(subset="z"), lambda: frame.replace(1, 2, "z")):
        with pytest.raises(AnalysisException, match="UNRESOLVED_COLUMN"):
            use()
    with pytest.raises(PySparkValueError, match="MIXED_TYPE_REPLACEMENT"):
        frame.replace({1: "a"})
    with pytest.raises(UnsupportedOperationException, match="REPLACE_NESTED_COLUMN"):
        frame.select(F.struct("d").alias("n")).fillna({"n.d": 1})
