"""A clock that stands still while the worker waits for the engine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_idle_nanos = 0


def nanos() -> int:
    return time.perf_counter_ns() - _idle_nanos


@contextmanager
def stopped() -> Iterator[None]:
    global _idle_nanos
    start = time.perf_counter_ns()
    try:
        yield
    finally:
        _idle_nanos += time.perf_counter_ns() - start
