"""Functions that give one value for each row; `CallFunctions.java` is the other side.

Each stream of batches is a lane, with calls of one kind. Those of Python objects are here, and the rest in
`column_calls`.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import length_hint
from typing import Any

from firesteel.sql import types
from firesteel.sql._transfer.pickling import Pickling, packed
from firesteel.sql._transfer.scalars import Misfit
from firesteel.sql._transfer.unpickling import read_values
from firesteel.sql._transfer.wire import Batch, Encoded
from firesteel.worker.failures import describe_arguments
from firesteel.worker.function import Function
from firesteel.worker.task import Task

_MUTABLE = (types.ArrayType, types.MapType, types.StructType)


@dataclass(frozen=True)
class Call:
    """`arguments` are positions among the lane's columns, which the results of its earlier calls follow."""

    function: Function
    arguments: list[int]
    keywords: list[str]

    @property
    def positional(self) -> Callable[..., Any]:
        return by_position(self.function.body, self.keywords)


def run(task: Task) -> None:
    lanes = [
        [Call(task.functions[call["function"]], call["arguments"], call["keywords"]) for call in lane]
        for lane in task.request["lanes"]
    ]
    if task.functions[0].kind == "SERIES_ITERATOR":
        from firesteel.worker.column_calls import iterate

        return iterate(task, lanes[0][0])
    answers = [_answerer(task, calls, schema) for calls, schema in zip(lanes, task.inputs, strict=True)]
    for batch in task.batches:
        task.send(batch.size, answers[batch.stream](batch), batch.stream)


def by_position(function: Callable[..., Any], keywords: Sequence[str]) -> Callable[..., Any]:
    """`function`, taking even its last arguments by position though they are to be passed as `keywords`."""
    if not keywords:
        return function
    first = -len(keywords)
    return lambda *values: function(*values[:first], **dict(zip(keywords, values[first:], strict=True)))


def _answerer(task: Task, calls: list[Call], schema: types.StructType) -> Callable[[Batch], list[Encoded]]:
    if calls[0].function.kind == "SCALAR":
        return partial(_call_for_rows, calls, schema)
    from firesteel.worker.column_calls import AggregateLane, SeriesLane

    return (AggregateLane if calls[0].function.kind == "AGGREGATE" else SeriesLane)(task, calls, schema)


def _call_for_rows(calls: list[Call], schema: types.StructType, batch: Batch) -> list[Encoded]:
    results: list[Encoded] = []
    shared: dict[int, list[Any]] = {}

    def column(position: int) -> list[Any]:
        """Values that one function could change are read anew for the next."""
        if position >= len(schema):
            return list(pickle.loads(results[position - len(schema)].content))
        data_type = schema[position].dataType
        if position not in shared or isinstance(data_type, _MUTABLE):
            shared[position] = read_values(batch.columns[position], data_type, batch.size)
        return shared[position]

    for call in calls:
        results.append(_apply(call, list(map(column, call.arguments)), batch.size, call is calls[-1]))
    return results


def _apply(call: Call, columns: list[list[Any]], size: int, last: bool) -> Encoded:
    """The results of any but the `last` call may be read again, as the arguments of another."""
    function = call.positional
    first, *others = columns or [[None] * size]
    remaining = iter(first)
    culprit: int | None = None

    def failing_row() -> str:
        row = size - length_hint(remaining) - 1 if culprit is None else culprit
        return describe_arguments([column[row] for column in columns], call.keywords) if row >= 0 else ""

    # A comprehension calls a Python function faster than `map` does, and lets no StopIteration cut the rows short.
    with call.function.running(failing_row):
        if len(columns) == 1:
            values = [function(value) for value in remaining]
        elif len(columns) == 2:
            values = [function(left, right) for left, right in zip(remaining, others[0], strict=True)]
        elif columns:
            values = [function(*row) for row in zip(remaining, *others, strict=True)]
        else:
            values = [function() for _ in remaining]
        culprit = -1
        if last and (numbers := packed(values, call.function.result)):
            return numbers
        try:
            return Pickling(parses_text=call.function.calling.parses_text).column(values, call.function.result)
        except Misfit as misfit:
            culprit = next((row for row, value in enumerate(values) if value is misfit.value is not None), -1)
            raise
