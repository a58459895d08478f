"""Jobs on three hosts, with kills, partitions and delay. FIRESTEEL_FAULTS sets how many faults are tried."""

import importlib
import json
import os
import random
import socket
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path
from urllib.request import urlopen

import pyarrow.parquet as pq
import pytest

from firesteel import SparkFiles, StorageLevel, TaskContext
from firesteel.errors import PySparkException, PythonException
from firesteel.sql import functions as F

ROWS, KEYS = 3_000_000, 300_000


def is_running(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and status.read_text().rpartition(") ")[2][0] != "Z"


class TestOneApplication:
    @pytest.fixture(scope="class")
    def spark(self, cluster):
        with cluster.session() as session:
            yield session

    def test_executors_are_spread_over_the_workers(self, cluster, spark):
        assert {name.partition(":")[0] for name in cluster.executors(spark)} == {"10.77.0.2", "10.77.0.3"}
        assert spark.sparkContext.defaultParallelism == 2

    def test_the_rest_api_lists_each_executor(self, spark):
        context = spark.sparkContext
        for _ in range(50):
            spark.range(100, numPartitions=8).collect()
            with urlopen(f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/executors") as answer:
                cores = {each["id"]: each["totalCores"] for each in json.load(answer)}
            if sum(cores.values()) == 2:
                break
            time.sleep(0.1)
        assert cores == {"driver": 0, "0": 1, "1": 1}

    def test_modules_files_and_broadcasts_reach_the_workers(self, spark, tmp_path, monkeypatch):
        (module := tmp_path / "only_on_the_driver.py").write_text("def triple(n):\n    return [3 * n].pop()\n")
        (tmp_path / "offset.txt").write_text("100")
        monkeypatch.syspath_prepend(tmp_path)
        own, table = importlib.import_module(module.stem), spark.sparkContext.broadcast({1: 1000})
        spark.sparkContext.addFile(str(tmp_path / "offset.txt"))
        total = F.udf(
            lambda n: own.triple(n) + int(Path(SparkFiles.get("offset.txt")).read_text()) + table.value[1], "long"
        )("id")
        module.unlink()
        assert spark.range(4, numPartitions=4).select(F.sum(total)).first()[0] == 18 + 4400

    def test_a_failed_task_is_tried_again_and_counts_once(self, spark):
        seen = spark.sparkContext.accumulator(0)

        def flaky(rows):
            rows = list(rows)
            seen.add(len(rows))
            if TaskContext.get().attemptNumber() < 2:
                raise OSError("not yet")
            return rows

        numbers = spark.sparkContext.parallelize(range(100), 4)
        assert (numbers.mapPartitions(flaky).sum(), seen.value) == (4950, 100)
        with pytest.raises(PythonException, match="ZeroDivisionError"):
            numbers.map(lambda n: 1 // (n - 50)).collect()

    def test_a_straggler_is_run_again_elsewhere(self, spark):
        def stuck_at_first(rows):
            while TaskContext.get().partitionId() == 3 and TaskContext.get().attemptNumber() == 0:
                time.sleep(0.1)
            return rows

        spark.conf.set("spark.speculation", "true")
        assert spark.sparkContext.parallelize(range(100), 10).mapPartitions(stuck_at_first).sum() == 4950
        spark.conf.unset("spark.speculation")

    @pytest.mark.parametrize(
        "level, recomputes", [(StorageLevel.MEMORY_AND_DISK, True), (StorageLevel.MEMORY_AND_DISK_2, False)]
    )
    def test_cached_rows_outlive_an_executor(self, cluster, spark, level, recomputes):
        calls = spark.sparkContext.accumulator(0)
        counted = F.udf(lambda n: calls.add(1) or n, "long")
        cluster.executors(spark)
        frame = spark.range(80_000, numPartitions=8).select(counted("id").alias("id")).persist(level)
        for _ in range(2):
            assert (frame.agg(F.sum("id")).first()[0], calls.value) == (sum(range(80_000)), 80_000)
        cluster.kill(min(cluster.executors(spark).values()))
        assert frame.agg(F.sum("id")).first()[0] == sum(range(80_000))
        assert (calls.value > 80_000) == recomputes
        frame.unpersist()

    def test_a_connection_without_the_secret_gets_nothing(self, cluster, spark):
        name, process = next(iter(cluster.executors(spark).items()))
        ports = [
            line.split()
            for line in Path(f"/proc/{process}/net/tcp6").read_text().splitlines()[1:]
            + Path(f"/proc/{process}/net/tcp").read_text().splitlines()[1:]
        ]
        own = {os.readlink(each) for each in Path(f"/proc/{process}/fd").iterdir()}
        (port,) = [int(each[1].split(":")[1], 16) for each in ports if each[3] == "0A" and f"socket:[{each[9]}]" in own]
        with socket.create_connection((name.partition(":")[0], port)) as connection:
            connection.sendall(bytes(64))
            assert len(connection.makefile("rb").read()) == 64  # a challenge, a signature, and the end

    def test_a_write_to_a_disk_that_is_not_shared_keeps_the_old_data(self, spark, tmp_path):
        subprocess.run(["mount", "-t", "tmpfs", "own", tmp_path], check=True)  # which only this host sees
        try:
            (tmp_path / "out").mkdir()
            (old := tmp_path / "out/old.txt").write_text("kept")
            with pytest.raises(PySparkException, match="a path that all nodes share"):
                spark.range(10).write.mode("overwrite").parquet(str(old.parent))
            assert old.read_text() == "kept"
        finally:
            subprocess.run(["umount", "--lazy", tmp_path], check=True)

    def job(self, spark, path):
        """A shuffle, a UDF and a write. Gives how long it took."""
        start, calls = time.monotonic(), spark.sparkContext.accumulator(0)
        checksum = F.udf(lambda n: calls.add(1) or zlib.crc32(b"%d" % n), "long")
        totals = (
            spark.range(ROWS, numPartitions=12)
            .groupBy((F.col("id") % KEYS).alias("key"))
            .agg(F.sum("id").alias("total"))
        )
        totals.repartition(8, "key").withColumn("crc", checksum("total")).write.parquet(str(path))
        took = time.monotonic() - start
        expected = [(key, total := sum(range(key, ROWS, KEYS)), zlib.crc32(b"%d" % total)) for key in range(KEYS)]
        assert sorted(zip(*pq.read_table(path).to_pydict().values(), strict=True)) == expected
        assert calls.value == KEYS
        return took

    def test_delay(self, cluster, spark, tmp_path):
        delay = ["tc", "qdisc", "add", "dev", "port2", "root", "netem", "delay", "20ms"]
        if subprocess.run(delay, capture_output=True).returncode:  # a kernel without netem can still throttle
            subprocess.run([*delay[:6], "tbf", "rate", "50mbit", "burst", "32kb", "latency", "200ms"], check=True)
        try:
            self.job(spark, tmp_path / "out")
        finally:
            subprocess.run(["tc", "qdisc", "delete", "dev", "port2", "root"], check=True)

    @pytest.mark.parametrize("seed", range(int(os.environ.get("FIRESTEEL_FAULTS", "3"))))
    def test_a_fault_at_a_random_moment_changes_nothing(self, cluster, spark, tmp_path, seed):
        dice = random.Random(seed)
        name, process = dice.choice(sorted(cluster.executors(spark).items()))
        host, cuts = int(name.partition(":")[0][-1]), seed % 3 == 2
        self.job(spark, tmp_path / "warm")
        moment = dice.uniform(0, 0.8) * self.job(spark, tmp_path / "calm")
        fault = threading.Timer(moment, lambda: cluster.plug(host, "down") if cuts else cluster.kill(process))
        fault.start()
        try:
            self.job(spark, tmp_path / "out")
        finally:
            fault.join()
            if cuts:
                cluster.renew(host)
        assert name not in cluster.executors(spark)


def test_resources_that_no_node_has(cluster):
    with pytest.raises(PySparkException, match="No node has room for an executor of 64 cores"):
        cluster.session(**{"spark.executor.cores": 64})


def test_executors_end_with_a_killed_driver(cluster):
    code = """if True:
        import sys
        from firesteel.sql import SparkSession
        spark = SparkSession.builder.master("ray").config("spark.executor.memory", "1g").getOrCreate()
        print(*spark.sparkContext._jsc.executorProcesses().values(), flush=True)
        sys.stdin.read()"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:
        processes = [int(each) for each in driver.stdout.readline().split()]
        driver.kill()
    assert len(processes) == 3
    for _ in range(300):
        time.sleep(0.1)
        if not any(map(is_running, processes)):
            break
    assert not any(map(is_running, processes))


def test_cluster_mode_is_a_ray_job(cluster, tmp_path):
    (job := tmp_path / "job.py").write_text(
        "from pyspark.sql import SparkSession\nprint('rows:', "
        "SparkSession.builder.getOrCreate().range(42).count())\nraise SystemExit(3)\n"
    )
    flags = ["--master", "ray", "--deploy-mode", "cluster", "--num-executors", "1", "--executor-memory", "1g"]
    done = subprocess.run([sys.executable, "-m", "firesteel", "submit", *flags, job], capture_output=True, text=True)
    assert (done.returncode, "rows: 42" in done.stdout) == (3, True), done.stdout + done.stderr
