"""Event logs, and `firesteel history`."""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

PROGRAM = """
numbers = spark.range(100).cache()
numbers.groupBy(F.col("id") % 7).count().collect()
spark.sql("SELECT 1 -- the password is 'hunter2'").collect()
numbers.select(F.udf(repr)("id")).collect()
print(spark.sparkContext.applicationId)
spark.stop()
"""
SECRETS = {"spark.hadoop.fs.s3a.secret.key": "hunter2", "spark.shop.url": "postgres://ann:hunter2@db/shop"}


@contextmanager
def history(folder):
    command = [sys.executable, "-m", "firesteel", "history", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_a_finished_run_and_a_truncated_one(program, server_at, page, tmp_path):
    application = program(PROGRAM, {"spark.eventLog.enabled": True, "spark.app.name": "Ærø", **SECRETS}).stdout.strip()
    [log] = (tmp_path / "spark-events").iterdir()
    whole = log.read_bytes()
    assert b"hunter2" not in whole
    with history(log.parent) as url:
        server = server_at(url, application)
        assert [job["status"] for job in server.get("jobs")] == ["SUCCEEDED"] * 3
        assert dict(server.get("environment")["sparkProperties"])["spark.shop.url"] == "*********(redacted)"
        assert server.get("storage/rdd")[0]["numCachedPartitions"] == 2
        assert server.get("diagnosis")["findings"] == []
        page.goto(url)
        page.get_by_role("link", name="Ærø").click()
        assert "HashAggregate" in page.visit(server, "sql/0")
        for path in ["overview", "sql", "sql/2", "jobs", "jobs/0", "stages", "stages/0", "storage", "executors"]:
            page.visit(server, path)
        assert "redacted" in page.visit(server, "environment")

        log.write_bytes(whole[: whole.index(b'{"job":{"id":2') + 200])
        (log.parent / "empty.firesteel.jsonl").touch()
        (log.parent / "other.firesteel.jsonl").write_text('{"application": 3}\n')
        assert [job["jobId"] for job in server.get("jobs")] == [1, 0]
        [listed] = json.loads(server.request("/api/v1/applications")[1])
        assert listed["attempts"][0]["completed"] is False
        page.visit(server, "overview")


def test_a_missing_folder(tmp_path):
    done = subprocess.run([sys.executable, "-m", "firesteel", "history", tmp_path / "none"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"it is not a folder" in done.stderr
