import datetime
import decimal
import re

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from firesteel.errors import AnalysisException, PySparkException
from firesteel.sql import functions as F

COUNT = 5000
VALUES = {
    "small": (pa.int16(), lambda n: n % 300 - 150),
    "long": (pa.int64(), lambda n: n * 2**40 * (-1) ** n),
    "real": (pa.float64(), lambda n: n / 7),
    "flag": (pa.bool_(), lambda n: n % 3 == 0),
    "text": (pa.string(), lambda n: f"pier {n % 40} ö" * (n % 4)),
    "bytes": (pa.binary(), lambda n: bytes([n % 256])),
    "money": (pa.decimal128(30, 2), lambda n: decimal.Decimal(n**7) / 100),
    "day": (pa.date32(), lambda n: datetime.date.fromordinal(700_000 + 9 * n)),
    "list": (pa.list_(pa.list_(pa.int32())), lambda n: [[n, None], None, []][: n % 4]),
    "struct": (pa.struct({"a": pa.int32(), "b": pa.string()}), lambda n: {"a": n, "b": None}),
}
TABLE = pa.table(
    {
        name: pa.array([None if n % 13 == 5 else make(n) for n in range(COUNT)], kind)
        for name, (kind, make) in VALUES.items()
    }
)
PLAIN = {"use_dictionary": False}
DELTAS = {
    "small": "DELTA_BINARY_PACKED",
    "long": "DELTA_BINARY_PACKED",
    "real": "BYTE_STREAM_SPLIT",
    "text": "DELTA_BYTE_ARRAY",
    "bytes": "DELTA_LENGTH_BYTE_ARRAY",
}


@pytest.mark.parametrize(
    "options",
    [{"compression": codec} for codec in ("none", "snappy", "gzip", "zstd", "lz4", "brotli")]
    + [PLAIN, PLAIN | {"column_encoding": DELTAS}, {"data_page_version": "2.0"}, {"dictionary_pagesize_limit": 200}],
    ids=str,
)
def test_reads_what_pyarrow_writes(spark, tmp_path, options):
    pq.write_table(
        TABLE, tmp_path / "in.parquet", row_group_size=1700, data_page_size=900, write_page_index=True, **options
    )
    frame = spark.read.parquet(str(tmp_path / "in.parquet"))
    assert frame.toArrow().to_pylist() == TABLE.to_pylist()
    wanted = [row for row in TABLE.to_pylist() if row["real"] is not None and 300 < row["real"] < 310 and row["flag"]]
    assert frame.where("real > 300 AND real < 310 AND flag").toArrow().to_pylist() == wanted


@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "zstd", "lz4"])
def test_others_read_what_we_write(spark, tmp_path, codec):
    spark.createDataFrame(TABLE).coalesce(1).write.parquet(str(tmp_path / "out"), compression=codec)
    assert pq.read_table(tmp_path / "out").to_pylist() == TABLE.to_pylist()
    assert duckdb.execute("FROM read_parquet(?)", [f"{tmp_path}/out/*.parquet"]).fetchall() == [
        tuple(row.values()) for row in TABLE.to_pylist()
    ]


def test_save_modes(spark, tmp_path):
    path = str(tmp_path / "ids")
    for mode, size, total in [("error", 1, 1), ("append", 2, 3), ("ignore", 4, 3), ("overwrite", 8, 8)]:
        spark.range(size).write.mode(mode).parquet(path)
        assert spark.read.parquet(path).count() == total
    with pytest.raises(AnalysisException, match="PATH_ALREADY_EXISTS"):
        spark.range(1).write.parquet(path)


@pytest.mark.parametrize("mode", ["overwrite", "append"])
def test_a_failed_write_leaves_the_old_data(spark, tmp_path, mode):
    path = str(tmp_path / "ids")
    spark.range(3).write.parquet(path)
    before = sorted(tmp_path.rglob("*.parquet"))
    with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
        spark.range(0, 100_000, 1, 4).selectExpr("1 DIV (id - 99999) AS id").write.mode(mode).parquet(path)
    assert sorted(tmp_path.rglob("*.parquet")) == before
    spark.read.parquet(path).selectExpr("id + 1 AS id").write.mode("overwrite").parquet(path)
    assert sorted(spark.read.parquet(path).collect()) == [(1,), (2,), (3,)]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:4] + b"\xff" * 900 + data[904:], lambda _: b"id\n1\n"]
)
def test_a_damaged_file_is_named(spark, tmp_path, damage):
    pq.write_table(TABLE, file := tmp_path / "in.parquet")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(PySparkException, match=f"(?s)FAILED_READ_FILE.*{re.escape(str(file))}"):
        spark.read.parquet(str(file)).collect()


def test_partition_values_stay_in_their_folders(spark, tmp_path):
    values = ["../up", "a/b=c", "50% off", None]
    spark.createDataFrame(list(enumerate(values)), "n int, key string").write.partitionBy("key").parquet(
        str(tmp_path / "out")
    )
    assert {file.parent.parent for file in tmp_path.rglob("*.parquet")} == {tmp_path / "out"}
    assert sorted(spark.read.parquet(str(tmp_path / "out")).collect()) == list(enumerate(values))


def test_dynamic_overwrite_keeps_other_partitions(spark, tmp_path):
    path = str(tmp_path / "out")
    spark.range(2).withColumn("note", F.lit("old")).write.partitionBy("id").parquet(path)
    spark.range(1).withColumn("note", F.lit("new")).write.partitionBy("id").option(
        "partitionOverwriteMode", "dynamic"
    ).parquet(path, "overwrite")
    assert sorted(spark.read.parquet(path).collect()) == [("new", 0), ("old", 1)]


def test_rows_know_their_file(spark, tmp_path):
    pq.write_table(TABLE, file := tmp_path / "in.parquet")
    frame = spark.read.parquet(str(tmp_path)).select("small").where("small = 3")
    found = frame.select(F.input_file_name(), "_metadata.file_size").distinct().collect()
    assert found == [(file.as_uri(), file.stat().st_size)]
