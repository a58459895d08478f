"""Spark's REST API, the status tracker, and what the server refuses."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from firesteel.errors import PySparkException
from firesteel.sql import functions as F

HERE = Path(__file__).parent


def test_a_monitoring_script_prints_what_it_does_on_pyspark(tmp_path):
    script = HERE.parents[1] / "examples" / "monitoring.py"
    done = subprocess.run([sys.executable, "-m", "firesteel", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ((HERE / "pyspark_report.txt").read_text(), "")


def test_a_running_job(server, session, running):
    tracker = session.sparkContext.statusTracker()
    assert tracker.getJobInfo(running.job) == (running.job, [running.stage], "RUNNING")
    [job] = server.get("jobs?status=running")
    assert (job["jobId"], job["numActiveTasks"], "completionTime" in job) == (running.job, 2, False)
    assert [task["status"] for task in server.get(f"stages/{running.stage}/0/taskList")] == ["RUNNING"] * 2
    running.release()
    running.result.result()
    assert tracker.getStageInfo(running.stage)[3:] == (2, 0, 2, 0)
    assert (tracker.getActiveJobsIds(), tracker.getJobInfo(10**9), tracker.getStageInfo(-1)) == ([], None, None)


def test_a_failed_job_names_its_line_and_its_error(server, session, own_jobs):
    line = sys._getframe().f_lineno + 2
    with pytest.raises(PySparkException):
        session.range(0, 4, 1, 1).select(1 / F.col("id")).collect()
    job = server.get(f"jobs/{own_jobs()[0]}")
    assert (job["name"], job["status"], job["numFailedTasks"]) == (f"collect at {__file__}:{line}", "FAILED", 1)
    [stage] = server.get(f"stages/{job['stageIds'][0]}")
    assert stage["status"] == "FAILED"
    assert ["DIVIDE_BY_ZERO" in task["errorMessage"] for task in stage["tasks"].values()] == [True]


def test_peak_memory(server, session):
    session.range(200_000).groupBy("id").count().select(F.udf(repr)("count")).tail(1)
    peaks = server.get("executors")[0]["peakMemoryMetrics"]
    assert min(peaks[name] for name in ("JVMHeapMemory", "OnHeapExecutionMemory", "ProcessTreePythonRSSMemory")) > 10**6


def test_unknown_ids_and_bad_parameters(server):
    base = f"/api/v1/applications/{server.application}"
    unknown = ["jobs/999999", "jobs/x", "jobs/%23", f"jobs/{'9' * 30}", "stages/999999/0", "sql/-1", "storage/rdd/9999"]
    others = ["/api/v1/applications/other/jobs", "/api/v1", "/data/other/jobs", "/../Gate.class", "/nothing.js"]
    for path in [*(f"{base}/{each}" for each in unknown), *others]:
        status, body = server.request(path)
        assert (status, body.startswith("There is no "), body.count("\n")) == (404, True, 1), path
    for path in ["jobs?status=asleep", "sql?offset=-1", "sql?length=many"]:
        assert server.request(f"{base}/{path}")[0] == 400, path


def test_foreign_hosts_and_origins_are_refused(server, running):
    for host in ["elsewhere.example", "localhost.elsewhere.example:4040", "192.0.2.1", ""]:
        assert server.request("/api/v1/applications", Host=host)[0] == 403
    assert server.request("/api/v1/applications", Host="localhost:9999")[0] == 200
    cancel = f"/data/{server.application}/jobs/{running.job}/cancel"
    assert server.request(cancel)[0] == 405
    for headers in [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}]:
        assert server.request(cancel, "POST", **headers)[0] == 403
    assert server.get(f"jobs/{running.job}")["status"] == "RUNNING"
    assert server.request(cancel, "POST", Origin=server.url) == (200, '{"cancelled":true}')


def test_history_is_bounded_and_a_taken_port_is_passed_over(program):
    code = """
import json, urllib.request
sc = spark.sparkContext
for _ in range(9):
    spark.range(0, 4, 1, 2).collect()
def get(path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return json.load(opener.open(f"{sc.uiWebUrl}/api/v1/applications/{sc.applicationId}/{path}"))
stages = [(stage["numCompleteTasks"], len(stage["tasks"])) for stage in get("stages?details=true")]
print(json.dumps([sc.uiWebUrl, [job["jobId"] for job in get("jobs")], stages, get("executors")[0]["totalTasks"]]))
"""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings = {"spark.ui.port": port, "spark.ui.retainedJobs": 3, "spark.ui.retainedTasks": 4}
        url, *kept = json.loads(program(code, settings).stdout)
    assert port < int(url.removeprefix("http://127.0.0.1:")) <= port + 100
    assert kept == [[8, 7, 6], [[2, 2], [2, 2], [2, 0]], 18]


def test_trouble_in_the_ui_fails_no_job(program):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = {"spark.ui.port": taken.getsockname()[1], "spark.port.maxRetries": 0}
        settings |= {"spark.eventLog.enabled": True, "spark.eventLog.dir": "program.py/logs"}
        done = program("print(spark.sparkContext.uiWebUrl, spark.range(5).count())\nspark.stop()", settings)
    assert done.stdout == "None 5\n"
    assert "There is no web UI: no port from" in done.stderr
    assert "The event log in program.py/logs cannot be written" in done.stderr
