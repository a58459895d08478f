"""The tables that a function gives, on their way to the engine."""

from __future__ import annotations

from typing import Any, cast

from firesteel.sql._transfer.pickling import inside
from firesteel.sql.types import StructType
from firesteel.worker.function import Function
from firesteel.worker.libraries import library_of
from firesteel.worker.task import Task

_BATCH_ROWS = 1 << 16


class Results:
    """Checks each table against the function's schema, and joins small ones, to convert and send them at once.

    A `lenient` one takes the results of `mapInPandas`, which may have spare columns, or of `mapInArrow`, whose names
    need not be the schema's.
    """

    def __init__(self, task: Task, function: Function, lenient: bool = False) -> None:
        self._task = task
        self._library = library_of(function, task)
        self._schema = cast("StructType", function.result)
        self._spare = lenient and function.calling.library == "pandas"
        self._may_rename = lenient and function.calling.library == "arrow"
        self._labels: list[Any] | None = None
        self._positions: list[int] = []
        self._tables: list[list[Any]] = []
        self._size = 0

    def add(self, result: Any) -> None:
        size, labels, columns = self._library.take_apart(result)
        if not size:
            return
        if labels != self._labels:
            renamed = self._may_rename and set(labels) != set(self._schema.names)
            shown = list(range(len(labels))) if renamed else labels
            self._labels, self._positions = labels, self._library.positions(shown, self._schema, self._spare)
        columns = [columns[at] for at in self._positions]
        if self._tables and not self._library.can_join(self._tables[0], columns):
            self.flush()
        self._tables.append(columns)
        self._size += size
        if self._size >= _BATCH_ROWS:
            self.flush()

    def flush(self) -> None:
        """Sends what has been added."""
        if not self._tables:
            return
        encoded = []
        for field, pieces in zip(self._schema, zip(*self._tables, strict=True), strict=True):
            with inside(field.name):
                encoded.append(self._library.encode_joined(pieces, field))
        self._task.send(self._size, encoded)
        self._tables, self._size = [], 0
