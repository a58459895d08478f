"""Users' functions in what cannot be compared with pandas."""

import datetime

import pandas as pd
import pytest

import firesteel.pandas as ps

pytestmark = pytest.mark.usefixtures("spark")
DAY = pd.Timestamp("2024-01-01")


@pytest.mark.parametrize(
    ("early", "late"), [(DAY.date(), datetime.datetime(2024, 1, 1, 5)), (DAY, 0), (DAY, DAY.tz_localize("Asia/Tokyo"))]
)
def test_a_late_result_of_another_type(early, late):
    with pytest.raises(Exception, match="do not fit"):
        ps.range(1001).id.apply(lambda row: early if row < 1000 else late).tolist()


def test_a_broadcast_variable_in_the_trial(spark):
    names = spark.sparkContext.broadcast({0: "north", 1: "south"})
    assert ps.range(2).id.apply(lambda row: names.value[row]).tolist() == ["north", "south"]
