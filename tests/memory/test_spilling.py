"""Operators give the same rows with no memory to spare, and when reservations and spills fail.

The suite's engine checks after every query that nothing stays reserved or on disk.
"""

import threading
from collections import Counter

import pytest

from firesteel.errors import PySparkException
from firesteel.sql import functions as F

ROWS = (
    "SELECT id, id % 3001 AS key, IF(id % 11 = 0, NULL, id % 7) AS few, "
    "concat('note ', hash(id)) AS note FROM range(0, 30000, 1, 4)"
)
QUERIES = {
    "aggregate": "SELECT note, sum(id), max(key) FROM r GROUP BY note",
    "distinct": "SELECT few, count(DISTINCT note), count(DISTINCT key) FROM r GROUP BY few",
    "collect_list": "SELECT key, sort_array(collect_list(note))[0] FROM r GROUP BY key",
    "hash join": "SELECT x.id, y.note FROM r x FULL JOIN r y ON x.id = y.key * 9",
    "merge join": "SELECT /*+ MERGE(x) */ x.id, y.id FROM r x LEFT JOIN r y ON x.note = y.note",
    "one heavy key": (
        "SELECT /*+ BROADCAST(y) */ x.id, count(*) FROM range(3) x JOIN r y ON x.id = y.id DIV 100000 GROUP BY x.id"
    ),
    "not in": "SELECT id FROM r WHERE id NOT IN (SELECT key * 2 FROM r)",
    "sort": "SELECT collect_list(id)[12345] FROM (SELECT id FROM r ORDER BY note, id)",
    "one window": "SELECT id, sum(key) OVER (ORDER BY note ROWS BETWEEN 2 PRECEDING AND UNBOUNDED FOLLOWING) FROM r",
    "repartition": "SELECT /*+ REPARTITION(5, key) */ id, note FROM r",
}


def rows_of(session, name):
    return Counter(session.sql(f"WITH r AS ({ROWS}) {QUERIES[name]}").collect())


def spilled_bytes(frame):
    return sum(task.get("spilled_disk_bytes", 0) for task in frame._jdf.lastExecution().taskMetrics())


@pytest.mark.parametrize("codec", ["lz4", "zstd", "snappy"])
def test_spills_are_counted(session, codec):
    session.conf.set("firesteel.memory.queryLimit", "64k")
    session.conf.set("spark.io.compression.codec", codec)
    frame = session.sql(ROWS).orderBy("note")
    notes = [row.note for row in frame.collect()]
    assert notes == sorted(notes) and len(notes) == 30_000
    assert spilled_bytes(frame) > 0


@pytest.mark.parametrize("name", QUERIES)
def test_any_reservation_may_be_refused(session, name):
    expected = rows_of(session, name)
    for refused in (1, 2, 3, 5, 8, 13):
        session.conf.set("firesteel.test.refuseReservation", refused)
        assert rows_of(session, name) == expected, refused


@pytest.mark.parametrize("name", QUERIES)
def test_any_spill_may_fail(session, name):
    expected = rows_of(session, name)
    session.conf.set("firesteel.memory.queryLimit", "64k")
    assert rows_of(session, name) == expected
    for failing in (1, 2, 5, 17):
        session.conf.set("firesteel.test.failSpill", failing)
        try:
            assert rows_of(session, name) == expected
            assert failing > 1, "nothing was spilled"
        except PySparkException as error:
            assert "spark.local.dir" in str(error)


def test_groups_spill_before_python(session):
    session.conf.set("firesteel.memory.queryLimit", "64k")
    sizes = (
        session.sql(ROWS)
        .groupBy("few")
        .applyInPandas(lambda group: group.head(1).assign(id=len(group))[["id"]], "id long")
    )
    assert sizes.agg(F.sum("id"), F.count("*")).first() == (30_000, 8)


def test_result_over_the_limit(session):
    session.conf.set("spark.driver.maxResultSize", "1m")
    with pytest.raises(PySparkException, match="spark.driver.maxResultSize"):
        session.range(1_000_000).collect()
    assert session.range(3).count() == 3


def test_threads_share_the_engine(session):
    expected = {name: rows_of(session, name) for name in QUERIES}
    session.conf.set("firesteel.memory.queryLimit", "256k")
    found = {}
    threads = [
        threading.Thread(target=lambda name=name: found.update({name: rows_of(session, name)})) for name in QUERIES
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == expected
