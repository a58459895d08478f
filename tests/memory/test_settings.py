import subprocess
import sys

import pytest

from firesteel.errors import PySparkException

PROGRAM = """
from firesteel.sql import SparkSession
template = {"spark.executor.instances": 8, "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
            "spark.sql.shuffle.partition": 8, "spark.myjob.day": "monday", "spark.ui.enabled": False}
spark = SparkSession.builder.config(map=template).getOrCreate()
spark.conf.set("spark.serializer", 9)
print(spark.conf.get("spark.myjob.day"), spark.range(3).count())
"""


def test_idle_and_misspelt_settings_warn_once():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert result.stdout == "monday 3\n"
    assert result.stderr.splitlines() == [
        (
            "firesteel: warning: There is no setting spark.sql.shuffle.partition. "
            "Did you mean spark.sql.shuffle.partitions?"
        ),
        "firesteel: warning: These settings have no effect on Firesteel: spark.executor.instances, spark.serializer.",
    ]


def test_a_bad_value_is_refused(session):
    with pytest.raises(PySparkException, match="a size such as"):
        session.conf.set("spark.sql.autoBroadcastJoinThreshold", "large")
