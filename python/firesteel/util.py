"""Threads whose queries carry the job group and tags of the thread that started them."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from typing import Any

from firesteel.context import SparkContext


def inheritable_thread_target(f: Any = None) -> Any:
    """Wrap a function so that, in any thread, it runs with the local properties that the caller has now.

    Given a session or nothing, it returns the decorator.

    Examples:
        >>> from concurrent.futures import ThreadPoolExecutor
        >>> sc.addJobTag("nightly")
        >>> with ThreadPoolExecutor() as pool:
        ...     pool.submit(inheritable_thread_target(sc.getJobTags)).result()
        {'nightly'}
    """
    if not callable(f):
        return inheritable_thread_target
    context = SparkContext._active_spark_context
    if context is None:
        return f
    inherited = dict(context._connection.local_properties)

    @functools.wraps(f)
    def inheriting(*args: Any, **kwargs: Any) -> Any:
        properties = context._connection.local_properties
        properties.clear()
        properties.update(inherited)
        return f(*args, **kwargs)

    return inheriting


class InheritableThread(threading.Thread):
    """A thread that begins with the local properties of the one that calls `start`.

    Examples:
        >>> sc.addJobTag("nightly")
        >>> thread = InheritableThread(lambda: print(sc.getJobTags()))
        >>> thread.start(); thread.join()
        {'nightly'}
    """

    def __init__(self, target: Callable[..., Any], *args: Any, session: object = None, **kwargs: Any) -> None:
        super().__init__(None, target, *args, **kwargs)

    def start(self) -> None:
        self.run = inheritable_thread_target(self.run)  # type: ignore[method-assign]
        super().start()


class PythonEvalType:
    """The kinds of Python function, by the numbers that PySpark has for them."""

    SQL_BATCHED_UDF = 100
    SQL_ARROW_BATCHED_UDF = 101
    SQL_SCALAR_PANDAS_UDF = 200
    SQL_GROUPED_MAP_PANDAS_UDF = 201
    SQL_GROUPED_AGG_PANDAS_UDF = 202
    SQL_SCALAR_PANDAS_ITER_UDF = 204
    SQL_SCALAR_ARROW_UDF = 250
    SQL_SCALAR_ARROW_ITER_UDF = 251
    SQL_GROUPED_AGG_ARROW_UDF = 252
