"""What the user is told when a task fails."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import firesteel
from firesteel.sql._transfer.scalars import Misfit, shortened

if TYPE_CHECKING:
    from firesteel.worker.task import Task

_OWN_FILES = (os.path.dirname(firesteel.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
_MEBIBYTE = 1 << 20


class WrongResult(Exception):
    """A result of the wrong length, class or columns. `complaint` completes "The function ..."."""

    def __init__(self, condition: str, complaint: str) -> None:
        self.condition = condition
        self.complaint = complaint


class Blamed(BaseException):
    """A failure, with the function that it came from. `subject` is what that was working on, if known."""

    def __init__(self, name: str, subject: str, failure: BaseException) -> None:
        self.name = name
        self.subject = subject
        self.failure = failure


def wrong_result(expected: str, result: object, condition: str = "UDF_RETURN_TYPE") -> WrongResult:
    found = "None" if result is None else f"a value of type {type(result).__name__}"
    return WrongResult(condition, f"must give {expected}, but gave {found}.")


def describe_arguments(values: Sequence[object], keywords: Sequence[str] = ()) -> str:
    """`keywords` name the last values."""
    labels = [""] * (len(values) - len(keywords)) + [f"{keyword}=" for keyword in keywords]
    return f"the arguments ({', '.join(map(str.__add__, labels, map(shortened, values)))})"


def report(failure: BaseException, task: Task) -> str:
    """The condition, and from the second line on the message."""
    who, where = f"`{task.request['functions'][0]['name']}`", ""
    if isinstance(failure, Blamed):
        who, where, failure = f"`{failure.name}`", failure.subject and f" for {failure.subject}", failure.failure
    match failure:
        case WrongResult():
            return f"{failure.condition}\nThe function {who} {failure.complaint}{where and f' That was{where}.'}"
        case Misfit():
            return f"UDF_RETURN_TYPE\nThe function {who} gave a result{where} that cannot be kept: {failure}"
        case MemoryError():
            return f"PYTHON_WORKER_OUT_OF_MEMORY\n{_out_of_memory(who + where, task)}\n{_trace(failure)}"
        case ModuleNotFoundError():
            advice = (
                f"The worker's interpreter, {sys.executable}, cannot import `{failure.name}`. Install it there, "
                "or pass its file to SparkContext.addPyFile.\n"
            )
        case _:
            advice = ""
    return f"PYTHON_EXCEPTION\nThe function {who} failed{where}.\n{_trace(failure)}{advice}"


def _out_of_memory(who: str, task: Task) -> str:
    limit = task.memory_limit // _MEBIBYTE
    advice = (
        "A whole group must fit in one worker: add a grouping key, select fewer columns, or take an iterator of frames."
        if task.request["program"] == "groups"
        else 'Smaller batches may help: lower "spark.sql.execution.arrow.maxRecordsPerBatch".'
    )
    share = f' Its share of "spark.executor.pyspark.memory" is {limit} MB.' if limit else ""
    return f"The Python worker ran out of memory in {who}.{share} {advice}"


def _trace(failure: BaseException) -> str:
    """Python's own traceback, without the frames of Firesteel."""
    whole = traceback.TracebackException.from_exception(failure)
    for part in _chain(whole):
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(_OWN_FILES)]
    return "".join(whole.format())


def _chain(failure: traceback.TracebackException | None) -> Iterable[traceback.TracebackException]:
    while failure:
        yield failure
        failure = failure.__cause__ or failure.__context__
