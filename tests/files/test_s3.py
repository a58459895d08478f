"""Against moto's server on loopback. The keys are given, so the SDK looks for none."""

import socket

import boto3
import pytest
from moto.server import ThreadedMotoServer

from firesteel.errors import PySparkException
from firesteel.sql import functions as F

SECRET = "not-to-be-shown"


@pytest.fixture(scope="module")
def endpoint():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def s3(session, endpoint):
    for key, value in {"endpoint": endpoint, "access.key": "tests", "secret.key": SECRET}.items():
        session.conf.set(f"spark.hadoop.fs.s3a.{key}", value)
    client = boto3.client(
        "s3", "us-east-1", endpoint_url=endpoint, aws_access_key_id="tests", aws_secret_access_key=SECRET
    )
    client.create_bucket(Bucket="tides")
    return client


def keys(s3, prefix):
    return [each["Key"] for each in s3.list_objects_v2(Bucket="tides", Prefix=prefix).get("Contents", [])]


@pytest.mark.parametrize("source", ["parquet", "json", "delta"])
def test_modes_and_partitions(session, s3, source):
    path = f"s3a://tides/{source}"
    rows = session.range(6).withColumn("pier", F.concat(F.lit("no. "), F.col("id") % 2))
    for mode, total in [("error", 3), ("append", 6), ("overwrite", 3)]:
        rows.write.partitionBy("pier").save(path, source, mode)
        assert session.read.load(path, source).where("pier = 'no. 1'").count() == total
    with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
        rows.withColumn("id", F.expr("1 DIV (id - 5)")).write.partitionBy("pier").save(path, source, "overwrite")
    assert sorted(session.read.load(path, source).collect()) == rows.collect()
    assert not keys(s3, f"{source}/_commits")


def test_a_file_of_several_parts(session, s3):
    rows = session.range(0, 700_000, 1, 1).select(F.md5(F.col("id").cast("string")).alias("digest"))
    rows.write.parquet("s3://tides/large", compression="none")
    total = F.sum(F.hash("digest"))
    assert session.read.parquet("s3://tides/large").agg(total).first() == rows.agg(total).first()


def test_listing_in_pages_and_patterns(session, s3):
    for n in range(1005):
        s3.put_object(Bucket="tides", Key=f"many/{n:04}.txt", Body=f"{n}\n")
    assert len(session.read.text("s3://tides/many").inputFiles()) == 1005
    assert session.read.text("s3://tides/m*/100[34].txt").collect() == [("1003",), ("1004",)]


def test_failures_say_which(session, s3):
    with pytest.raises(PySparkException, match="no bucket absent"):
        session.read.text("s3://absent/x")
    with pytest.raises(PySparkException, match="PATH_NOT_FOUND"):
        session.read.text("s3://tides/absent")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        session.conf.set("spark.hadoop.fs.s3a.endpoint", f"http://127.0.0.1:{unused.getsockname()[1]}")
    with pytest.raises(PySparkException, match="cannot be reached") as raised:
        session.read.text("s3://tides/x")
    assert SECRET not in str(raised.value) + str(session.sql("SET").collect())


def test_the_pandas_api_replaces_only_an_earlier_write(session, s3):
    frame, path = session.range(2).pandas_api(), "s3a://tides/from pandas"
    frame.to_parquet(path)
    frame.to_parquet(path)
    s3.put_object(Bucket="tides", Key="from pandas/notes.txt", Body=b"mine")
    with pytest.raises(FileExistsError, match="notes.txt"):
        frame.to_parquet(path)
