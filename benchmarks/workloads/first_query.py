"""The script whose whole run the start-up workload times. Its arguments are settings, as NAME=VALUE."""

import sys

from pyspark.sql import SparkSession

settings = dict(argument.split("=") for argument in sys.argv[1:])
spark = SparkSession.builder.config(map=settings).getOrCreate()
sales = spark.createDataFrame([("north", 3), ("south", 5), ("north", 4)], ["region", "units"])
sales.groupBy("region").sum("units").show()
