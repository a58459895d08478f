"""One thread cancels the queries of another."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from firesteel import inheritable_thread_target
from firesteel.errors import QueryExecutionException


def endless(session):
    return session.range(2**62).where("id % 7 = 8 - id % 2")


def cancelled_by(cancel, query):
    """Repeats `cancel` until the query ends, since nothing says when it has begun."""
    while not wait([query], timeout=0.02).done:
        cancel()
    return isinstance(query.exception(), QueryExecutionException) and query.exception().getCondition()


@pytest.fixture
def pool(session):
    with ThreadPoolExecutor() as threads:
        yield threads
        session.sparkContext.cancelAllJobs()


@pytest.mark.parametrize("action", ["count", "collect", "toArrow"])
@pytest.mark.parametrize(
    ("label", "cancel"),
    [
        (lambda s: s.sparkContext.setJobGroup("slow", "Never ends"), lambda s: s.sparkContext.cancelJobGroup("slow")),
        (lambda s: s.sparkContext.addJobTag("slow"), lambda s: s.sparkContext.cancelJobsWithTag("slow")),
        (lambda s: s.addTag("slow"), lambda s: s.interruptTag("slow")),
        (lambda s: None, lambda s: s.interruptAll()),
        (lambda s: None, lambda s: s.sparkContext.cancelAllJobs()),
    ],
    ids=["group", "job tag", "session tag", "session", "all"],
)
def test_a_query_is_cancelled_by_its_label(session, pool, action, label, cancel):
    label(session)
    query = pool.submit(inheritable_thread_target(getattr(endless(session), action)))
    assert cancelled_by(lambda: cancel(session), query) == "SPARK_JOB_CANCELLED"
    assert session.range(3).count() == 3


def test_other_labels_leave_a_query_running(session, pool):
    context = session.sparkContext
    context.setJobGroup("slow", "Never ends")
    session.addTag("slow")
    query = pool.submit(inheritable_thread_target(endless(session).count))
    for _ in range(10):
        context.cancelJobGroup("other")
        context.cancelJobsWithTag("slow")
        assert session.newSession().interruptTag("slow") == session.newSession().interruptAll() == []
        assert not wait([query], timeout=0.02).done
    assert cancelled_by(lambda: context.cancelJobGroup("slow"), query)


def test_a_plain_thread_inherits_no_label(session, pool):
    session.sparkContext.addJobTag("slow")
    assert pool.submit(session.sparkContext.getJobTags).result() == set()
