import pytest

from firesteel import StorageLevel
from firesteel.sql import functions as F


@pytest.fixture
def counted(session):
    """A frame, and how many of its rows have been computed."""
    calls = session.sparkContext.accumulator(0)

    def seen(n):
        calls.add(1)
        return n

    yield session.range(0, 100, 1, 3).select(F.udf(seen, "long")("id").alias("n")), calls
    session.catalog.clearCache()


@pytest.mark.parametrize(
    "level",
    [
        "MEMORY_ONLY",
        "MEMORY_AND_DISK",
        "MEMORY_ONLY_SER",
        "MEMORY_AND_DISK_SER",
        "DISK_ONLY",
        "DISK_ONLY_2",
        "OFF_HEAP",
    ],
)
def test_rows_are_computed_once(counted, level):
    frame, calls = counted
    frame.persist(getattr(StorageLevel, level))
    assert frame.agg(F.sum("n")).first()[0] == 4950
    assert frame.where("n < 3").collect() == [(0,), (1,), (2,)]
    assert calls.value == 100
    frame.unpersist().collect()
    assert calls.value == 200


def test_first_level_stays(counted):
    frame, _ = counted
    frame.persist(StorageLevel.DISK_ONLY)
    with pytest.warns(UserWarning, match="already"):
        frame.cache()
    assert frame.storageLevel == StorageLevel.DISK_ONLY


def test_found_by_plan_and_refreshed_by_writes(session, tmp_path):
    path = str(tmp_path / "ids")
    session.range(3).write.parquet(path)
    cached = session.read.parquet(path).where("id > 0").cache()
    assert session.read.parquet(path).where("id > 0").storageLevel == cached.storageLevel != StorageLevel.NONE
    assert cached.count() == 2
    session.range(5).write.mode("append").parquet(path)
    assert cached.count() == 6
    cached.unpersist()


def test_memory_status_follows_the_cache(session):
    def remaining():
        return sum(free for _, free in session.sparkContext._jsc.sc().getExecutorMemoryStatus().values())

    before = remaining()
    frame = session.range(200_000).select(F.rand(1)).cache()
    frame.count()
    assert remaining() < before
    frame.unpersist()
    assert remaining() == before


def test_a_cached_table_keeps_its_rows_until_it_is_refreshed(session, tmp_path):
    session.range(3).write.option("path", str(tmp_path / "kept")).saveAsTable("kept")
    session.catalog.cacheTable("kept")
    assert session.table("kept").count() == 3
    for file in (tmp_path / "kept").glob("*.parquet"):
        file.unlink()
    assert session.table("kept").count() == 3
    session.catalog.refreshTable("kept")
    assert session.table("kept").count() == 0
    session.sql("INSERT INTO kept VALUES (7)")
    assert session.table("kept").count() == 1
    session.sql("DROP TABLE kept")
