"""Turns visits to ports into voyages, and saves them by destination.

Run it with `firesteel submit examples/voyages.py examples/visits.csv voyages`.
"""

import sys

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

source, target = sys.argv[1:]

with SparkSession.builder.getOrCreate() as spark:
    visits = spark.read.csv(source, header=True, inferSchema=True)
    by_ship = Window.partitionBy("ship").orderBy("day")
    voyages = visits.select(
        "ship",
        F.lag("port").over(by_ship).alias("origin"),
        F.col("port").alias("destination"),
        F.datediff("day", F.lag("day").over(by_ship)).alias("days"),
    ).dropna()
    voyages.write.partitionBy("destination").mode("overwrite").parquet(target)
    spark.read.parquet(target).orderBy("ship", "days").show()
