"""The web UI in a browser."""

import pytest
from playwright.sync_api import expect

from firesteel.errors import PySparkException
from firesteel.sql import functions as F

MARKUP = "<img src=x onerror=alert(1)>"


def every_page(job, stage):
    return {
        "overview": "GC time",
        "sql": "SQL and DataFrame queries",
        f"sql/{job}": "BatchEvalPython",
        "jobs": "Started by",
        f"jobs/{job}": "Tasks over time",
        "stages": "BatchEvalPython",
        f"stages/{stage}": "Percentiles",
        "storage": "Room for",
        "executors": "Memory of driver",
        "environment": "spark.master",
    }


def test_every_page_during_and_after_a_job(page, server, running):
    page.goto(server.url)
    expect(page.locator("header")).to_contain_text("1 running")
    for path, text in every_page(running.job, running.stage).items():
        assert text in page.visit(server, path)
    assert "running" in page.visit(server, f"jobs/{running.job}")
    running.release()
    expect(page.locator("main .badge").first).to_have_text("succeeded", timeout=30_000)
    page.get_by_label("Light or dark").click()
    for path, text in every_page(running.job, running.stage).items():
        assert text in page.visit(server, path)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 19, 22)"


def test_the_button_cancels(page, server, running):
    page.visit(server, f"jobs/{running.job}")
    page.get_by_role("button", name="Cancel").click()
    with pytest.raises(PySparkException, match="SPARK_JOB_CANCELLED"):
        running.result.result(30)
    expect(page.locator("main .badge").first).to_have_text("cancelled", timeout=30_000)


def test_a_plan_shows_rows_changes_and_functions(page, server, session, own_jobs):
    session.conf.set("spark.sql.autoBroadcastJoinThreshold", "1")
    session.conf.set("spark.sql.adaptive.autoBroadcastJoinThreshold", "10m")

    @F.udf("long")
    def twice(value):
        return value * 2

    @F.udf("string")
    def spelled(value):
        return format(value, "_b").translate({})

    session.range(1234).join(session.range(50), "id").select(twice("id"), spelled("id")).collect()
    page.visit(server, f"sql/{own_jobs()[0]}")
    join = page.locator(".operator", has_text="BroadcastHashJoin")
    expect(join).to_contain_text("50 rows")
    join.click()
    expect(page.locator("aside")).to_contain_text("Planned as S")
    expect(page.locator(".operator.hot").first).to_be_visible()
    expect(page.locator("tr", has_text="twice").locator(".badge")).to_have_text("compiled")
    expect(page.locator("tr", has_text="spelled").locator(".badge")).to_have_text("in Python")


def test_users_text_stays_text(page, server, session, own_jobs):
    session.sparkContext.setJobDescription(MARKUP)
    frame = session.sql(f"SELECT '{MARKUP}' || id AS `{MARKUP}` FROM range(3)").cache()
    frame.collect()
    with pytest.raises(PySparkException):
        frame.select(F.col(f"`{MARKUP}`").cast("int")).collect()
    failed, job = own_jobs()
    stage = session.sparkContext.statusTracker().getJobInfo(failed).stageIds[-1]
    for path in ["overview", "sql", f"sql/{job}", "jobs", f"jobs/{failed}", f"stages/{stage}", "storage"]:
        assert MARKUP[:20] in page.visit(server, path)
        assert page.locator("main img").count() == 0
    frame.unpersist()


def test_a_stage_of_100_000_tasks(page, server, session, own_jobs):
    session.range(0, 100_000, 1, 100_000).select(F.spark_partition_id()).distinct().groupBy().count().collect()
    stage = session.sparkContext.statusTracker().getJobInfo(own_jobs()[0]).stageIds[0]
    assert "1 to 50 of 100,000" in page.visit(server, f"stages/{stage}")
    page.get_by_role("button", name="Task ↑").click()
    expect(page.locator("tbody").last.locator("td").first).to_have_text("99999")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("tbody").last.locator("td").first).to_have_text("99949")
    page.locator("canvas").click()
    expect(page.get_by_role("button", name="Show all")).to_be_visible()
    assert page.locator("main *").count() < 2000
