"""Writers that are killed, and writers that race. FIRESTEEL_KILLS sets how many are killed."""

import os
import random
import signal
import subprocess
import sys
import time

import pytest

from firesteel.sql import functions as F

#: Writes generation after generation, each whole or not at all, and prints the number of each that it has finished.
WRITER = """
import itertools, sys
from firesteel.sql import SparkSession, functions as F
kind, path, first = sys.argv[1:]
spark = SparkSession.builder.config("spark.sql.warehouse.dir", path).getOrCreate()
for generation in itertools.count(int(first)):
    rows = spark.range(0, 3000, 1, 3).select("id", (F.col("id") % 4).alias("key"), F.lit(generation).alias("made"))
    writer = rows.write.mode("overwrite").partitionBy("key")
    if kind == "catalog":
        writer.saveAsTable("rows")
    elif kind == "dynamic":
        writer.option("partitionOverwriteMode", "dynamic").parquet(path)
    else:
        writer.format(kind).save(path)
    print(generation, flush=True)
"""
READER = """
import sys
from firesteel.sql import SparkSession
spark = SparkSession.builder.config("spark.sql.warehouse.dir", sys.argv[1]).getOrCreate()
print([tuple(row) for row in spark.table("rows").groupBy("made").count().collect()])
"""
RACER = """
import sys
from firesteel.errors import PySparkException
from firesteel.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
table = f"delta.`{sys.argv[1]}`"
for turn in range(5):
    spark.sql(f"INSERT INTO {table} VALUES ({sys.argv[2]}{turn}, 0)")
    while True:
        try:
            spark.sql(f"MERGE INTO {table} t USING range(1) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n + 1")
            break
        except PySparkException as error:
            assert error.getCondition() == "DELTA_CONCURRENT_MODIFICATION", error
"""
KINDS = ["parquet", "dynamic", "delta", "catalog"]


def generations(session, kind, path):
    if kind == "catalog":
        return subprocess.check_output([sys.executable, "-c", READER, path], text=True).strip()
    rows = session.read.load(path, "delta" if kind == "delta" else "parquet")
    return str([tuple(row) for row in rows.groupBy("made").count().collect()])


@pytest.mark.parametrize("kind", KINDS)
def test_a_killed_writer_leaves_the_old_or_the_new(session, tmp_path, kind):
    draw, path = random.Random(kind), str(tmp_path / "rows")
    for run in range(int(os.environ.get("FIRESTEEL_KILLS", "8")) // len(KINDS)):
        command = [sys.executable, "-c", WRITER, kind, path, str(1000 * run)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as writer:
            finished = [writer.stdout.readline()]
            time.sleep(draw.uniform(0, 0.3))
            with open(f"/proc/{writer.pid}/task/{writer.pid}/children") as children:
                for pid in [*map(int, children.read().split()), writer.pid]:
                    os.kill(pid, signal.SIGKILL)
            last = int([*finished, *writer.stdout][-1])
        assert generations(session, kind, path) in (f"[({last}, 3000)]", f"[({last + 1}, 3000)]")


def test_racing_writers_lose_nothing(session, tmp_path):
    session.range(1).withColumn("n", F.lit(0)).write.save(str(tmp_path), "delta")
    racers = [subprocess.Popen([sys.executable, "-c", RACER, tmp_path, str(number)]) for number in range(1, 5)]
    assert [racer.wait() for racer in racers] == [0] * 4
    assert session.read.load(str(tmp_path), "delta").agg(F.count("*"), F.sum("n")).first() == (21, 20)
