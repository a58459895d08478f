"""What the tests of the web UI, the REST API and the diagnosis share."""

import http.client
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from firesteel.sql import functions as F

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Server:
    """A client that sends just the headers it is given."""

    def __init__(self, url, application):
        self.url = url
        self.application = application

    def request(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        try:
            connection.request(method, path, headers={key.replace("_", "-"): text for key, text in headers.items()})
            reply = connection.getresponse()
            return reply.status, reply.read().decode()
        finally:
            connection.close()

    def get(self, path):
        status, body = self.request(f"/api/v1/applications/{self.application}/{path}")
        assert status == 200, body
        return json.loads(body)


@pytest.fixture
def server_at():
    return Server


@pytest.fixture
def server(spark):
    return Server(spark.sparkContext.uiWebUrl, spark.sparkContext.applicationId)


@pytest.fixture
def own_jobs(session):
    """Gives the ids of the jobs that this test has run, the newest first."""
    group = str(uuid.uuid4())
    session.sparkContext.setJobGroup(group, None)
    return lambda: session.sparkContext.statusTracker().getJobIdsForGroup(group)


@pytest.fixture
def running(session, tmp_path):
    """A job whose two tasks wait until `release` is called."""
    gate = str(tmp_path / "gate")

    def wait(value):
        while not os.path.exists(gate):
            time.sleep(0.02)
        return value

    tracker = session.sparkContext.statusTracker()
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(session.range(0, 2, 1, 2).select(F.udf(wait, "long")("id")).collect)
        try:
            while not any(tracker.getStageInfo(each).numActiveTasks == 2 for each in tracker.getActiveStageIds()):
                assert not result.done(), result.result()
                time.sleep(0.02)
            [job], [stage] = tracker.getActiveJobsIds(), tracker.getActiveStageIds()
            yield SimpleNamespace(job=job, stage=stage, result=result, release=Path(gate).touch)
        finally:
            Path(gate).touch()


@pytest.fixture
def program(tmp_path):
    """Runs code in a process of its own, with `spark` started under some settings."""

    def run(code, settings=None, check=True):
        start = "from firesteel.sql import SparkSession, functions as F\n"
        start += f"spark = SparkSession.builder.master('local[2]').config(map={settings or {}!r}).getOrCreate()\n"
        (tmp_path / "program.py").write_text(start + code)
        done = subprocess.run([sys.executable, "program.py"], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("FIRESTEEL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on the PATH, or FIRESTEEL_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab whose console must stay empty. `visit` also saves a screenshot, if FIRESTEEL_SCREENSHOTS names a folder."""
    tab = browser.new_page(viewport={"width": 1280, "height": 800})
    complaints = []
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(str(error)))

    def visit(server, path):
        address = f"#/{server.application}/{path}"
        tab.goto(f"{server.url}/{address}")
        text = tab.wait_for_selector(f'main[data-page="{address}"]').inner_text()
        assert not {"undefined", "NaN", "null", "[object"} & set(text.split())
        if folder := os.environ.get("FIRESTEEL_SCREENSHOTS"):
            tab.screenshot(path=f"{folder}/{time.time_ns()}-{path.replace('/', '-')}.png")
        return text

    tab.visit = visit
    yield tab
    tab.close()
    assert complaints == []
