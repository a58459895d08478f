import datetime
import json
import struct
import uuid
import zlib

import deltalake
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from firesteel.delta import DeltaTable
from firesteel.errors import PySparkException
from firesteel.sql import functions as F

ROWS = [(1, "ebb", "north pier"), (2, "flood", "a/b=50%+"), (3, None, None)]
SCHEMA = "id long, tide string, pier string"


@pytest.fixture
def path(session, tmp_path):
    session.createDataFrame(ROWS, SCHEMA).write.format("delta").partitionBy("pier").save(str(tmp_path / "tides"))
    return str(tmp_path / "tides")


def rows(session, path, **options):
    """Our reading of a table, once delta-rs agrees with it."""
    ours = sorted(session.read.format("delta").options(**options).load(path).collect())
    theirs = deltalake.DeltaTable(path, options.get("versionAsOf")).to_pyarrow_table().to_pylist()
    assert ours == sorted(tuple(row.values()) for row in theirs)
    return ours


def commit(path, version, **actions):
    with open(f"{path}/_delta_log/{version:020}.json", "w") as file:
        file.writelines(json.dumps({kind: members}) + "\n" for kind, members in actions.items())


def test_appends_checkpoints_and_time_travel(session, path, tmp_path):
    for n in range(4, 16):
        session.createDataFrame([("new", n)], "pier string, id int").write.format("delta").mode("append").save(path)
    assert rows(session, path, versionAsOf=0) == ROWS
    assert session.sql(f"SELECT max(id) FROM delta.`{path}` VERSION AS OF 2").first()[0] == 5
    for version in range(10):
        (tmp_path / f"tides/_delta_log/{version:020}.json").unlink()
    assert rows(session, path) == ROWS + [(n, None, "new") for n in range(4, 16)]


def test_reads_what_delta_rs_writes(session, tmp_path):
    table = pa.table({"n": [1, 2], "day": [datetime.date(2030, 5, 17), None], "more": [{"a": [1.5]}, None]})
    for _ in range(2):
        deltalake.write_deltalake(tmp_path, table, mode="append", partition_by=["day"])
    deltalake.DeltaTable(tmp_path).create_checkpoint()
    deltalake.DeltaTable(tmp_path).delete("n = 2")
    assert session.read.load(str(tmp_path), "delta").toArrow().to_pylist() == table.to_pylist()[:1] * 2


def test_statistics_skip_files(session, tmp_path):
    session.range(0, 40, 1, 4).selectExpr("id", "timestamp_micros(id * 150) AS at").write.save(str(tmp_path), "delta")
    frame = session.read.load(str(tmp_path), "delta")
    assert frame.where("at = timestamp_micros(1350)").count() == 1
    min(tmp_path.glob("*.parquet")).unlink()
    assert frame.where("id > 9").count() == 30


def test_delete_update_and_restore(session, path):
    assert session.sql(f"DELETE FROM delta.`{path}` WHERE tide = 'ebb'").first()[0] == 1
    session.sql(f"UPDATE delta.`{path}` t SET t.pier = upper(tide), id = id * 10 WHERE t.id = 2")
    assert rows(session, path) == [(3, None, None), (20, "flood", "FLOOD")]
    table = DeltaTable.forPath(session, path)
    table.restoreToVersion(0)
    assert rows(session, path) == ROWS
    assert [row.operation for row in table.history().collect()] == ["RESTORE", "UPDATE", "DELETE", "WRITE"]


def test_merge(session, path):
    counts = session.sql(f"""
        MERGE INTO delta.`{path}` AS t USING (VALUES (1, 'x'), (2, 'neap'), (4, 'new'), (5, 'x')) AS s(id, tide)
        ON t.id = s.id
        WHEN MATCHED AND s.tide = 'x' THEN DELETE
        WHEN MATCHED THEN UPDATE SET tide = s.tide
        WHEN NOT MATCHED AND id < 5 THEN INSERT (id, tide) VALUES (id, tide)
        WHEN NOT MATCHED BY SOURCE THEN UPDATE SET tide = 'stale'""")
    assert counts.first() == (4, 2, 1, 1)
    assert rows(session, path) == [(2, "neap", "a/b=50%+"), (3, "stale", None), (4, "new", None)]


def test_merge_with_new_columns_and_duplicates(session, path):
    source = session.createDataFrame([(1, 4.5), (9, 1.0)], "id long, depth double").alias("s")
    table = DeltaTable.forPath(session, path).alias("t")
    with pytest.raises(PySparkException, match="Several rows"):
        table.merge(source.union(source).alias("s"), "t.id = s.id").whenMatchedUpdate(set={"id": "0"}).execute()
    table.merge(source, "t.id = s.id").withSchemaEvolution().whenMatchedUpdateAll().whenNotMatchedInsertAll().execute()
    assert rows(session, path) == [(*ROWS[0], 4.5), (*ROWS[1], None), (*ROWS[2], None), (9, None, None, 1.0)]


def test_schema_and_replace_where_are_enforced(session, path):
    def write(query, mode="append", **options):
        session.sql(query).write.save(path, "delta", mode, **options)

    for query in ("SELECT 4 AS id, 1.5D AS depth", "SELECT 'four' AS id"):
        with pytest.raises(PySparkException, match="do not fit"):
            write(query)
    with pytest.raises(PySparkException, match="replaceWhere"):
        write("SELECT 9 AS id", "overwrite", replaceWhere="id < 3")
    write("SELECT 0 AS id, 1.5D AS depth", "overwrite", replaceWhere="id < 3", mergeSchema=True)
    assert rows(session, path) == [(0, None, None, 1.5), (3, None, None, None)]
    write("SELECT 'only' AS note", "overwrite", overwriteSchema=True)
    assert rows(session, path) == [("only",)]


def test_by_name(session):
    session.sql("CREATE TABLE levels (id INT NOT NULL, level DOUBLE) USING delta")
    session.sql("INSERT INTO levels VALUES (1, 2.5)")
    with pytest.raises(PySparkException, match="NOT NULL"):
        session.sql("INSERT INTO levels VALUES (NULL, 0)")
    session.sql("ALTER TABLE levels ADD COLUMN note STRING")
    session.table("levels").withColumn("note", F.lit("again")).write.mode("append").saveAsTable("levels")
    assert session.sql("OPTIMIZE levels").first().metrics == (1, 2)
    with pytest.raises(PySparkException, match="retentionDurationCheck"):
        session.sql("VACUUM levels RETAIN 0 HOURS")
    session.conf.set("spark.databricks.delta.retentionDurationCheck.enabled", False)
    assert session.sql("VACUUM levels RETAIN 0 HOURS DRY RUN").count() == 2
    DeltaTable.forName(session, "levels").vacuum(0)
    assert set(session.table("levels").collect()) == {(1, 2.5, None), (1, 2.5, "again")}
    assert session.sql("DESCRIBE DETAIL levels").first().numFiles == 1
    session.sql("DROP TABLE levels")


def test_other_formats_keep_out(session, path):
    for action in (lambda: session.read.parquet(path), lambda: session.range(1).write.parquet(path, "overwrite")):
        with pytest.raises(PySparkException, match="Delta table"):
            action()


def test_unknown_features_are_refused(session, path):
    commit(path, 1, protocol={"minReaderVersion": 1, "minWriterVersion": 7, "writerFeatures": ["rowTracking"]})
    with pytest.raises(PySparkException, match="rowTracking"):
        session.sql(f"DELETE FROM delta.`{path}`")
    assert session.read.load(path, "delta").count() == 3


def test_deletion_vectors_and_column_mapping(session, tmp_path):
    pq.write_table(pa.table({"col-7": range(5000)}), tmp_path / "data.parquet")
    (tmp_path / "_delta_log").mkdir()
    deleted = [0, 7, 4999]
    bitmap = struct.pack("<iqiiiHHi3H", 1681511377, 1, 0, 12346, 1, 0, len(deleted) - 1, 16, *deleted)
    content = struct.pack(f">bi{len(bitmap)}sI", 1, len(bitmap), bitmap, zlib.crc32(bitmap))
    (tmp_path / f"deletion_vector_{uuid.UUID(int=85 + 10)}.bin").write_bytes(content)
    mapping = {"delta.columnMapping.id": 1, "delta.columnMapping.physicalName": "col-7"}
    schema = {"type": "struct", "fields": [{"name": "n", "type": "long", "nullable": True, "metadata": mapping}]}
    features = ["deletionVectors", "columnMapping"]
    vector = {
        "storageType": "u",
        "pathOrInlineDv": "0" * 18 + "1a",
        "offset": 1,
        "sizeInBytes": len(bitmap),
        "cardinality": 3,
    }
    commit(
        tmp_path,
        0,
        protocol={"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": features, "writerFeatures": features},
        metaData={"id": "x", "schemaString": json.dumps(schema), "configuration": {"delta.columnMapping.mode": "name"}},
        add={"path": "data.parquet", "size": (tmp_path / "data.parquet").stat().st_size, "deletionVector": vector},
    )
    frame = session.read.load(str(tmp_path), "delta")
    assert (frame.count(), frame.where("n > 4997").collect()) == (4997, [(4998,)])
    assert [row.n for row in frame.collect()] == [n for n in range(5000) if n not in deleted]
