"""A user's function as the pandas API applies it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firesteel._compiler.statements import Reader
from firesteel._compiler.steps import Known, Record, Steps, Symbol


def _caller() -> None:
    """What a `Reader` starts from, to read a call of any function."""


@dataclass(frozen=True)
class Application:
    """The body of a UDF that is compiled as `function(value, *args, **kwargs)`. With `labels`, the value is a row of
    the UDF's arguments, and `attributes` are those labels that may follow a dot.

    `real` gets the rows with a null, and those whose result has another type than the declared one.
    """

    real: Callable[..., Any]
    function: Callable[..., Any]
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    labels: Sequence[str] | None = None
    attributes: frozenset[str] = frozenset()
    #: The labels that `read` saw the function use.
    used: set[Any] = field(default_factory=set)

    def __call__(self, *values: Any) -> Any:
        return self.real(*values)

    def read(self, steps: Steps) -> Symbol:
        values = [steps.add("argument", detail=label) for label in self.labels or ["value"]]
        steps.add("exact result")
        first = (
            values[0]
            if self.labels is None
            else Record(dict(zip(self.labels, values, strict=True)), self.attributes, self.used)
        )
        keywords: dict[str, Symbol] = {name: Known(value) for name, value in self.kwargs.items()}
        result = Reader(_caller, steps, 0).function(self.function, [first, *map(Known, self.args)], keywords)
        for value in values:
            result = steps.choose(steps.add("is None", value), steps.add("raise"), result)
        return result
