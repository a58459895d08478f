"""The queries that run while an AOT cache is recorded. What they load and call is what later sessions start with."""

from pathlib import Path

from firesteel.sql import SparkSession
from firesteel.sql import functions as F


def train(spark: SparkSession, scratch: Path) -> None:
    """Use the common paths of the engine on made-up rows, with files under `scratch`."""
    spark.range(100_000).groupBy((F.col("id") % 7).alias("key")).count().orderBy("key").collect()
