"""Table functions that take and yield rows of Python objects."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, pairwise, repeat
from typing import Any, cast

from firesteel.sql._transfer.pickling import Pickling
from firesteel.sql._transfer.unpickling import read_columns
from firesteel.sql.types import LongType, StructType
from firesteel.worker.chunks import chunks
from firesteel.worker.failures import WrongResult, describe_arguments, wrong_result
from firesteel.worker.tables import Handler
from firesteel.worker.task import Task

_FIRST_ROWS, _BATCH_ROWS = 32, 8192


def run(task: Task) -> None:
    output = _Output(task)
    outer = task.request["outer"]
    current: tuple[Any, ...] | None = None

    def failing_row() -> str:
        return "" if current is None or output.is_sending else describe_arguments(current, task.request["keywords"])

    with task.functions[0].running(failing_row), Handler(task) as handler:
        take = output.take
        for number, chunk in enumerate(chunks(task)):
            if number:
                output.leave_chunk()
            [batch], [bounds] = chunk.sides, chunk.bounds
            rows = list(zip(*read_columns(batch, task.inputs[2]), strict=True)) or [()] * batch.size
            for (start, end), complete in zip(pairwise(bounds), chunk.complete, strict=True):
                handler.start()
                for output.origin in range(start, end):
                    current, before = rows[output.origin], output.count
                    handler.eval(current, take)
                    if outer and output.count == before:
                        take([None])
                current = None
                if complete:
                    handler.finish(take)
            output.flush()


class _Output:
    """Collects rows. In a lateral join, each goes with its `origin`: the number of its input row within the chunk."""

    def __init__(self, task: Task) -> None:
        [function] = task.functions
        self._task = task
        self._numbered: bool = task.request["numbered"]
        schema = cast("StructType", function.result)
        self._schema = schema.toNullable() if task.request["outer"] else schema
        self._pickling = Pickling(parses_text=function.calling.parses_text)
        self._rows: list[Any] = []
        self._origins: list[int] = []
        self._limit = _FIRST_ROWS  # it grows, so that a slow function's first rows are seen soon
        self.origin = self.count = 0
        self.is_sending = False

    def take(self, results: Iterable[Any]) -> None:
        remaining, rows = iter(results), self._rows
        while True:
            before = len(rows)
            try:
                rows.extend(islice(remaining, self._limit - before))
            finally:  # what was yielded before the rest was skipped still counts
                self.count += len(rows) - before
                self._origins.extend(repeat(self.origin, len(rows) - before))
            if len(rows) < self._limit:
                return
            self.flush()

    def flush(self) -> None:
        self.is_sending = True
        self._check_shapes()
        columns = self._pickling.columns(self._rows, self._schema)
        if self._numbered:
            columns.append(self._pickling.column(self._origins, LongType()))
        self._task.send(len(self._rows), columns)
        self._rows.clear()
        self._origins.clear()
        self._limit = min(2 * self._limit, _BATCH_ROWS)
        self.is_sending = False

    def leave_chunk(self) -> None:
        if self._numbered:
            self._task.channel.send_batch(0, [])

    def _check_shapes(self) -> None:
        width = len(self._schema)
        if set(map(type, self._rows)) <= {tuple} and set(map(len, self._rows)) <= {width}:
            return
        for row in self._rows:
            if isinstance(row, (tuple, list)):
                if len(row) != width:
                    complaint = f"must give rows with the {width} columns {self._schema.names}, but gave {len(row)}."
                    raise WrongResult("UDTF_RETURN_SCHEMA_MISMATCH", complaint)
            elif not (row is None or isinstance(row, dict) or hasattr(row, "__dict__")):
                raise wrong_result("each row as a tuple, such as `(value,)`", row, "UDTF_INVALID_OUTPUT_ROW_TYPE")
