"""Settings, views, `spark.sql` and what a session refuses."""

import datetime
import importlib
import warnings
from decimal import Decimal

import pytest

from firesteel import SparkContext
from firesteel.errors import AnalysisException, IllegalArgumentException, PySparkNotImplementedError, PySparkValueError
from firesteel.sql import SparkSession
from firesteel.sql import functions as F

HOSTILE = "x' OR 1=1 -- \\ {b} :c ? ${d}"


def test_a_second_get_or_create_changes_what_it_can_and_warns_of_the_rest(session):
    builder = SparkSession.builder.master("local[7]").appName("tests").config("spark.sql.ansi.enabled", False)
    with pytest.warns(UserWarning, match="keep their values: spark.master[.]") as caught:
        assert builder.getOrCreate() is session
    assert caught[0].filename == __file__
    assert session.conf.get("spark.sql.ansi.enabled") == "false"
    assert session.sparkContext.defaultParallelism == 2


def test_a_second_get_or_create_with_the_same_settings_is_quiet(session):
    with warnings.catch_warnings(action="error"):
        assert SparkSession.builder.master("local[2]").appName("tests").getOrCreate() is session


def test_a_second_context_is_refused(spark):
    with pytest.raises(ValueError, match="still running"):
        SparkContext()


def test_a_bad_setting_is_refused_and_changes_nothing(session):
    with pytest.raises(IllegalArgumentException, match="INVALID_CONF_VALUE"):
        session.conf.set("spark.sql.ansi.enabled", "perhaps")
    with pytest.raises(AnalysisException, match="CANNOT_MODIFY_CONFIG"):
        session.conf.set("spark.master", "local[9]")
    assert session.conf.get("spark.sql.ansi.enabled") == "true"


def test_a_new_session_has_its_own_settings_and_views(session):
    session.conf.set("spark.sql.caseSensitive", True)
    session.range(3).createTempView("berths")
    other = session.newSession()
    assert other.conf.get("spark.sql.caseSensitive") == "false"
    with pytest.raises(AnalysisException, match="TABLE_OR_VIEW_NOT_FOUND"):
        other.table("berths")
    with pytest.raises(AnalysisException, match="TEMP_TABLE_OR_VIEW_ALREADY_EXISTS"):
        session.range(1).createTempView("berths")


def test_a_frame_keeps_the_view_that_it_was_made_from(session):
    session.range(3).createTempView("berths")
    before = session.sql("SELECT * FROM berths")
    before.where("id > 0").createOrReplaceTempView("berths")
    assert (before.count(), session.table("berths").count()) == (3, 2)


@pytest.mark.parametrize(
    "value",
    [
        HOSTILE,
        "é\n\t\0😀",
        None,
        True,
        -7,
        -(2**63),
        -1.5e-19,
        float("inf"),
        Decimal("-1.50"),
        b"\x00\xff",
        datetime.date(2031, 2, 3),
        datetime.datetime(2031, 2, 3, 4, 5, 6, 7),
        datetime.timedelta(days=-1, microseconds=5),
    ],
    ids=repr,
)
def test_a_parameter_is_always_a_value(spark, value):
    assert spark.sql("SELECT :v", {"v": value}).first()[0] == value
    assert spark.sql("SELECT ?", [value]).first()[0] == value
    assert spark.sql("SELECT {v}", v=value).first()[0] == value


def test_a_template_takes_frames_columns_and_lists(spark):
    odd = spark.range(5).toDF("a b")
    found = spark.sql("SELECT {f[a b]} FROM {f} WHERE {c} IN {some} AND 1-{n} = 3", f=odd, c=odd[0], some=(1, 9), n=-2)
    assert found.collect() == [(1,)]
    with pytest.raises(PySparkValueError, match="VALUE_NOT_PLAIN_COLUMN_REFERENCE"):
        spark.sql("SELECT {c}", c=F.col("a") + 1)


def test_a_templates_frames_leave_no_view_behind(session):
    session.sql("SELECT * FROM {a} JOIN {b} USING (id)", a=session.range(2), b=session.range(3)).collect()
    assert session.sql("SHOW VIEWS").where("isTemporary").collect() == []


@pytest.mark.parametrize(
    ("use", "feature"),
    [
        (lambda spark: spark.readStream, "streaming"),
        (lambda spark: spark.range(1).writeStream, "streaming"),
        (lambda spark: spark.range(1).withWatermark("id", "1 day"), "streaming"),
        (lambda spark: importlib.import_module("firesteel.sql.streaming").StreamingQueryListener(), "streaming"),
        (lambda spark: importlib.import_module("firesteel.ml.feature"), "MLlib"),
        (lambda spark: importlib.import_module("firesteel.mllib"), "MLlib"),
        (lambda spark: SparkSession.builder.remote("sc://localhost"), "Spark Connect"),
        (lambda spark: spark.sparkContext.sequenceFile("x"), "Hadoop"),
        (lambda spark: spark._jvm, "Java classes"),
    ],
)
def test_what_is_missing_is_refused_by_name(spark, use, feature):
    with pytest.raises(PySparkNotImplementedError, match=feature):
        use(spark)
