"""A plain PySpark script with the three kinds of UDF. Run it with `python -m firesteel examples/demo.py`."""

import tempfile

import numpy as np
import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql import functions as F


@F.udf("string")
def size_class(tonnes):
    return "large" if tonnes >= 500 else "small"


@F.pandas_udf("double")
def harbour_fee(tonnes: pd.Series) -> pd.Series:
    return 40 + 12 * np.sqrt(tonnes)


def three_dearest(visits: pd.DataFrame) -> pd.DataFrame:
    return visits.sort_values(["fee", "id"], ascending=[False, True]).head(3)[["port", "id", "fee"]]


spark = SparkSession.builder.appName("demo").getOrCreate()

with tempfile.TemporaryDirectory() as folder:
    spark.range(1_000_000).select(
        "id",
        F.expr("elt(int(id % 3) + 1, 'Bergen', 'Cadiz', 'Hobart')").alias("port"),
        (F.col("id") * 7919 % 1000).cast("double").alias("tonnes"),
    ).write.parquet(f"{folder}/visits")

    visits = spark.read.parquet(f"{folder}/visits").filter(F.col("tonnes") > 0).withColumn("fee", harbour_fee("tonnes"))

    print("Fees by port and size of ship (udf and pandas_udf)")
    totals = visits.groupBy("port", size_class("tonnes").alias("size")).agg(
        F.count("*").alias("visits"), F.round(F.avg("fee"), 2).alias("mean_fee")
    )
    totals.orderBy("port", "size").show()

    print("The three dearest visits to each port (applyInPandas)")
    dearest = visits.groupBy("port").applyInPandas(three_dearest, "port string, id long, fee double")
    dearest.select("port", "id", F.round("fee", 2).alias("fee")).orderBy("port", "id").show()

spark.stop()
