"""One session for the whole suite, since starting an engine costs more than most tests."""

import os
import time

import pytest

from firesteel.sql import SparkSession

os.environ |= {"TZ": "UTC", "AWS_EC2_METADATA_DISABLED": "true"}
time.tzset()


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """The shared session. A test that changes settings or leaves views behind should use `session`."""
    master = os.environ.get("FIRESTEEL_MASTER", "local[2]")
    builder = SparkSession.builder.master(master).appName("tests").config("firesteel.test.checkTasks", "true")
    with builder.config("spark.sql.warehouse.dir", tmp_path_factory.mktemp("warehouse")).getOrCreate() as shared:
        yield shared


@pytest.fixture
def session(spark):
    """The active session, with settings and temporary views of its own, on the shared engine."""
    fresh = spark.newSession()
    fresh._activate()
    yield fresh
    spark._activate()
    spark.sparkContext._connection.local_properties.clear()
