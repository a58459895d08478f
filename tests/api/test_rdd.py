import operator
import random
from collections import Counter

import pytest

from firesteel.errors import PythonException
from firesteel.sql import Row


@pytest.fixture
def sc(session):
    return session.sparkContext


@pytest.mark.parametrize("parts", [1, 3, 40])
def test_shuffles_agree_with_python(sc, parts):
    draw = random.Random(parts)
    pairs = [((draw.choice([None, "ebb"]), draw.randrange(300)), n) for n in range(5000)]
    rdd = sc.parallelize(pairs, parts)
    assert rdd.mapValues(lambda _: 1).reduceByKey(operator.add).collectAsMap() == Counter(key for key, _ in pairs)
    assert rdd.sortBy(lambda pair: pair[0][1], ascending=False).collect() == sorted(pairs, key=lambda pair: -pair[0][1])
    assert sorted(rdd.repartition(4).values().collect()) == list(range(5000))
    assert rdd.join(sc.parallelize([((None, 7), "x")])).count() == sum(key == (None, 7) for key, _ in pairs)


def test_partitions_keep_their_numbers(sc):
    both = sc.parallelize([1], 2) + sc.parallelize([2, 3], 2).map(str)
    assert both.mapPartitionsWithIndex(lambda part, items: [(part, list(items))]).collect() == [
        (0, []),
        (1, [1]),
        (2, ["2"]),
        (3, ["3"]),
    ]


def test_cache_serves_rdds_made_before_it(sc):
    calls = sc.accumulator(0)
    counted = sc.range(10).map(lambda n: calls.add(1) or n)
    doubled = counted.map(lambda n: 2 * n)
    counted.cache()
    assert (doubled.sum(), counted.count(), calls.value) == (90, 10, 10)
    counted.unpersist()


def test_stop_iteration_loses_no_items(sc):
    with pytest.raises(PythonException, match="StopIteration"):
        sc.parallelize([[1], []], 1).map(lambda items: next(iter(items))).collect()


def test_frames_both_ways(session):
    frame = session.range(3).rdd.map(lambda row: Row(n=row.id, more={"a": [row.id]})).toDF()
    assert frame.dtypes == [("n", "bigint"), ("more", "map<string,array<bigint>>")]
    assert frame.collect()[2] == (2, {"a": [2]})


def test_text_keeps_its_order_in_more_partitions(sc, tmp_path):
    (tmp_path / "lines").write_text("".join(f"{n}\n" for n in range(50)))
    lines = sc.textFile(str(tmp_path / "lines"), 4)
    assert (lines.getNumPartitions(), lines.map(int).collect()) == (4, list(range(50)))


def test_text_files_are_named_after_their_partitions(spark, tmp_path):
    spark.sparkContext.parallelize(["a", "b"], 2).saveAsTextFile(str(tmp_path / "out"))
    assert {file.name: file.read_text() for file in (tmp_path / "out").glob("part*")} == {
        "part-00000": "a\n",
        "part-00001": "b\n",
    }
