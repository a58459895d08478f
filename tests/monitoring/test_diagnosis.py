"""Jobs with planted trouble. `DiagnosisTest.java` holds the bounds themselves."""

import json
import time

import pytest

from firesteel.sql import functions as F


@pytest.fixture
def findings(session, own_jobs):
    """By kind, those about this test's jobs. The collector is left out, since all tests share one heap."""
    return lambda: {
        each.kind: each for each in session.diagnose() if set(each.jobs) & set(own_jobs()) and each.kind[:3] != "gc_"
    }


def sleepy(seconds):
    def dawdle(value):
        time.sleep(seconds)
        return value

    return F.udf(dawdle, "long")


def test_a_healthy_job(session, findings):
    sales = session.range(500_000).select((F.col("id") % 1000).alias("shop"), "id")
    sales.join(session.range(1000).toDF("shop"), "shop").groupBy("shop").sum("id").orderBy("shop").collect()
    assert findings() == {}


def test_a_skewed_key(session, findings):
    def by_rows(batches):
        for batch in batches:
            time.sleep(batch.num_rows / 25_000)
            yield batch

    visits = session.range(50_000).select(F.expr("IF(id % 10 < 9, 'guest', string(id))").alias("visitor"))
    session.range(0, 2, 1, 2).mapInArrow(by_rows, "id long").count()  # starts the workers
    visits.repartition(16, "visitor").mapInArrow(by_rows, visits.schema).count()
    skew = findings()["skewed_key"]
    assert "of the 50,000 rows have visitor = guest" in skew.evidence
    assert skew.code.startswith("visits.repartition(16")
    assert "skew" not in findings()


def test_spill(session, findings):
    session.conf.set("firesteel.memory.queryLimit", "2m")
    session.range(600_000).select(F.hash("id").alias("n"), "id").orderBy("n").tail(1)
    assert list(findings()) == ["spill"]
    assert "Most came from Sort" in findings()["spill"].evidence


def test_a_slow_udf_that_is_computed_twice(session, findings):
    frame = session.range(0, 12, 1, 2).select(sleepy(0.1)("id").alias("n"))
    frame.collect()
    assert list(findings()) == ["slow_udf"]
    assert "dawdle" in findings()["slow_udf"].title
    assert "not compiled, because of line" in findings()["slow_udf"].evidence
    frame.agg(F.sum("n")).collect()
    assert findings()["repeated_computation"].code == 'frame.agg(F.sum("n")).collect()'


def test_a_cross_join(session, findings):
    session.range(10**6).crossJoin(session.range(3)).count()
    assert findings() == {}
    session.sql("SELECT count(*) FROM range(4000) a, range(3000) b WHERE a.id < b.id").collect()
    assert list(findings()) == ["cross_join"]
    assert "12,000,000 pairs" in findings()["cross_join"].evidence


def test_small_files(session, findings, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.csv").write_text("1\n")
    session.read.csv(str(tmp_path), "n int").collect()
    assert "has 200 files of 2.0 B" in findings()["small_files"].evidence


def test_a_cache_is_unused_until_its_second_read(session):
    frame = session.range(77).cache()
    unused = []
    for _ in range(3):
        unused.append([each.kind for each in session.diagnose() if "range(77)" in each.code])
        frame.count()
    frame.unpersist()
    assert unused == [["unused_cache"], ["unused_cache"], []]


GC_PRESSURE = """
import json
held = spark.range({cached}).cache()
held.count(), held.count()
rows = 500_000
while rows < 10**9 and not [each for each in spark.diagnose() if each.kind in ("gc_young", "gc_full")]:
    rows *= 2
    spark.range(rows).select(F.max(F.concat(F.col("id").cast("string"), F.lit("x" * 100)))).collect()
print(json.dumps([sorted({{each.kind for each in spark.diagnose()}}), spark.diagnose().ratings["gc_time"].level]))
"""


def test_a_tiny_young_generation(program):
    settings = {"spark.driver.extraJavaOptions": "-XX:+UseSerialGC -Xmn1m"}
    assert json.loads(program(GC_PRESSURE.format(cached=10), settings).stdout) == [["gc_young"], "danger"]


def test_a_cache_that_fills_the_old_generation(program):
    settings = {"spark.driver.memory": "450m", "spark.memory.fraction": 1}
    settings["spark.driver.extraJavaOptions"] = "-XX:+UseSerialGC -Xmn350m"
    kinds, level = json.loads(program(GC_PRESSURE.format(cached=15_000_000), settings).stdout)
    assert (kinds, level) == (["gc_full", "gc_old_generation", "storage"], "danger")
