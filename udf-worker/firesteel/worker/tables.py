"""What table functions of rows and of batches share: an instance of the user's class for each group."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from firesteel.sql.udtf import SkipRestOfInputTableException
from firesteel.worker.calls import by_position
from firesteel.worker.failures import WrongResult, wrong_result
from firesteel.worker.task import Task


class Handler:
    """Takes one instance after another through `eval`, `terminate` and `cleanup`."""

    def __init__(self, task: Task) -> None:
        [self._function] = task.functions
        self._keywords: list[str] = task.request["keywords"]
        self._argument_count = len(task.inputs[2])
        self._instance: Any = None
        self._eval: Callable[..., Any] | None = None
        self._checked = False

    def __enter__(self) -> Handler:
        return self

    def __exit__(self, *failure: object) -> None:
        self._clean_up()

    def start(self) -> None:
        """Begins a group, unless one has begun."""
        if self._instance is not None:
            return
        handler, analysis = self._function.body
        takes_analysis = analysis is not None and inspect.signature(handler).parameters
        self._instance = handler(analysis) if takes_analysis else handler()
        self._eval = by_position(self._instance.eval, self._keywords)
        if not self._checked:
            self._check_arguments()

    def eval(self, arguments: Iterable[Any], take: Callable[[Iterable[Any]], object]) -> None:
        """Gives `take` the results for these arguments, unless the instance has asked to skip the rest of its group."""
        try:
            if self._eval:
                take(_results(self._eval(*arguments)))
        except SkipRestOfInputTableException:
            self._eval = None

    def finish(self, take: Callable[[Iterable[Any]], object]) -> None:
        """Ends the group."""
        if hasattr(self._instance, "terminate"):
            take(_results(self._instance.terminate()))
        self._clean_up()

    def _clean_up(self) -> None:
        instance, self._instance = self._instance, None
        if hasattr(instance, "cleanup"):
            instance.cleanup()

    def _check_arguments(self) -> None:
        self._checked = True
        try:
            by_position(inspect.signature(self._instance.eval).bind, self._keywords)(*[None] * self._argument_count)
        except TypeError as mismatch:
            complaint = f"has an `eval` that does not take the arguments of its call: {mismatch}."
            raise WrongResult("UDTF_EVAL_METHOD_ARGUMENTS_DO_NOT_MATCH_SIGNATURE", complaint) from None


def _results(returned: Any) -> Iterable[Any]:
    if returned is not None and not hasattr(returned, "__iter__"):
        raise wrong_result("its rows by `yield`, or as a list", returned, "UDTF_RETURN_NOT_ITERABLE")
    return () if returned is None else returned
