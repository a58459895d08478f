"""A newcomer's usual mistakes get a message that says what to write."""

import re
import threading

import pytest

from firesteel.errors import PySparkException
from firesteel.sql import functions as F
from firesteel.sql.types import IntegerType, StructField

MISTAKES = {
    "set the option header.": lambda spark, frame: frame.toDF("_c0").select("port"),
    "Only a shell reads ~": lambda spark, frame: spark.read.csv("~/visits.csv"),
    "Did you mean `port`?": lambda spark, frame: frame.ports,
    "Did you mean `withColumn`?": lambda spark, frame: frame.withcolumn,
    "use `write.csv`": lambda spark, frame: frame.to_csv,
    "Write lit(value)": lambda spark, frame: frame.withColumn("fee", 1),
    "joined with concat": lambda spark, frame: frame.select(frame.port + "!"),
    "with no % signs": lambda spark, frame: frame.select(F.to_date("port", "%Y-%m-%d")).collect(),
    "Add parentheses: IntegerType()": lambda spark, frame: StructField("fee", IntegerType),
    "pass pandas.DataFrame(data)": lambda spark, frame: spark.createDataFrame({"fee": [1, 2]}),
    "Column `fee` mixes": lambda spark, frame: spark.createDataFrame([(1,), (2.5,)], ["fee"]),
    "Make such an object": lambda spark, frame: frame.select(F.udf(threading.Lock().locked)()),
}


@pytest.mark.parametrize("advice", MISTAKES)
def test_the_message_gives_the_remedy(spark, advice):
    with pytest.raises(PySparkException, match=re.escape(advice)):
        MISTAKES[advice](spark, spark.sql("SELECT 'Bergen' AS port"))
