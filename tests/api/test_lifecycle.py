"""Starting, interrupting and stopping an engine. Each script runs in a process of its own."""

import os
import select
import signal
import subprocess
import sys
import textwrap

import pytest

START = """
from firesteel.sql import SparkSession
spark = SparkSession.builder.master("local[2]").getOrCreate()
"""


@pytest.fixture
def script(tmp_path):
    started = []

    def start(body):
        (tmp_path / "job.py").write_text(START + textwrap.dedent(body))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "-u", "job.py"], cwd=tmp_path, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_a_mistake_is_a_few_lines_that_end_at_the_users_own(script):
    _, errors = script("""
        def report(frame):
            return frame.select("idd")

        spark.range(3).transform(report)
    """).communicate(timeout=60)
    lines = errors.splitlines()
    assert [line.split()[-1] for line in lines if line.startswith("  File ")] == ["<module>", "report"]
    assert len(lines) <= 9
    assert "AnalysisException: [UNRESOLVED_COLUMN.WITH_SUGGESTION]" in errors
    assert "`id`" in errors


def test_ctrl_c_cancels_the_query_and_leaves_the_engine_usable(script):
    output, errors = script("""
        import os, signal, threading, time

        endless = spark.range(2**62).where("id % 7 = 8 - id % 2")
        for action in (endless.count, endless.collect):
            threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                action()
            except KeyboardInterrupt:
                print(spark.range(5).count())
        print(spark.interruptAll())
    """).communicate(timeout=60)
    assert (output, errors) == ("5\n5\n[]\n", "")


def test_a_stopped_session_says_so_and_a_new_one_starts_afresh(script):
    output, errors = script("""
        old = spark.range(3)
        spark.conf.set("tides.unit", "m")
        spark.stop()
        spark.stop()
        print(SparkSession.getActiveSession())
        spark = SparkSession.builder.master("local[1]").getOrCreate()
        print(spark.sparkContext.defaultParallelism, spark.conf.get("tides.unit", None), spark.range(4).count())
        for use in (old.count, lambda: spark.range(1).union(old)):
            try:
                use()
            except Exception as error:
                print("stopped" in str(error))
    """).communicate(timeout=60)
    assert (output, errors) == ("None\n1 None 4\nTrue\nTrue\n", "")


def test_the_engine_ends_with_a_killed_script(script):
    process = script("""
        print("running")
        spark.range(2**62).where("id % 7 = 8 - id % 2").count()
    """)
    assert process.stdout.readline() == "running\n"
    os.kill(process.pid, signal.SIGKILL)
    # The engine shares the script's standard output, which therefore ends only when both have gone.
    assert select.select([process.stdout], [], [], 30)[0]
    assert process.stdout.read() == ""


def test_a_killed_engine_is_reported_and_can_be_replaced(script):
    output, errors = script("""
        engine = spark.sparkContext._connection._gateway.process
        engine.kill()
        engine.wait()
        try:
            spark.range(3)
        except RuntimeError as error:
            print(error.getCondition())
        spark.stop()
        print(SparkSession.builder.getOrCreate().range(3).count())
    """).communicate(timeout=60)
    assert (output, errors) == ("JAVA_GATEWAY_EXITED\n3\n", "")
